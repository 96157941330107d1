import protobuf from 'protobufjs';

export interface DynamicValue {
  msgpack?: Uint8Array;
  json?: Uint8Array;
}

export interface Diagnostic {
  /** 1 is an error, 2 a warning. */
  severity: number;
  summary: string;
  detail: string;
}

export interface SchemaAttribute {
  name: string;
  /** JSON, in go-cty's notation. */
  type: Uint8Array;
  computed: boolean;
  sensitive: boolean;
  writeOnly: boolean;
  nested?: { attributes: SchemaAttribute[]; nesting: number };
}

export interface SchemaBlock {
  attributes: SchemaAttribute[];
  blocks: { name: string; block?: SchemaBlock; nesting: number }[];
}

/** What the requests about a resource or a provider block have in common. Each has only some of these. */
export interface Question {
  typeName?: string;
  id?: string;
  config?: DynamicValue;
  prior?: DynamicValue;
  planned?: DynamicValue;
}

export interface Answer {
  diagnostics: Diagnostic[];
  result?: DynamicValue;
  /** SDKv2 asks Terraform to tolerate its inconsistencies. */
  legacy?: boolean;
  imported?: { result?: DynamicValue }[];
}

interface Messages {
  ConfigureProviderResponse: Answer;
  Schemas: {
    provider: Uint8Array;
    resources: Record<string, Uint8Array>;
    dataSources: Record<string, Uint8Array>;
    ephemerals: Record<string, Uint8Array>;
    capabilities?: { schemaOptional: boolean };
  };
  Schema5: { block?: SchemaBlock };
  Schema6: { block?: SchemaBlock };
  Printed: { channel: number; data: Uint8Array };
}

const typeName = 'string typeName = 1;';
const value = (name: string, field: number): string => `DynamicValue ${name} = ${field};`;
const diagnostics = (field: number): string => `repeated Diagnostic diagnostics = ${field};`;
const change = typeName + value('prior', 2) + value('planned', 3) + value('config', 4);

/** The fields of each method's request and response. Both protocols number them alike. */
const methods: Record<string, [string, string]> = {
  ValidateProviderConfig: [value('config', 1), diagnostics(2)],
  ConfigureProvider: [value('config', 2), diagnostics(1)],
  ValidateResourceConfig: [typeName + value('config', 2), diagnostics(1)],
  ValidateDataResourceConfig: [typeName + value('config', 2), diagnostics(1)],
  ValidateEphemeralResourceConfig: [typeName + value('config', 2), diagnostics(1)],
  UpgradeResourceState: [typeName, value('result', 1) + diagnostics(2)],
  ReadResource: [typeName + value('prior', 2), value('result', 1) + diagnostics(2)],
  PlanResourceChange: [change, `${value('result', 1)} ${diagnostics(4)} bool legacy = 5;`],
  ApplyResourceChange: [change, `${value('result', 1)} ${diagnostics(3)} bool legacy = 4;`],
  ImportResourceState: [`${typeName} string id = 2;`, `repeated Imported imported = 1; ${diagnostics(2)}`],
  ReadDataSource: [typeName + value('config', 2), value('result', 1) + diagnostics(2)],
  OpenEphemeralResource: [typeName + value('config', 2), diagnostics(1) + value('result', 3)],
};

const schema = (protocol: number, ownFields: string): string => `
  message Schema${protocol} {
    Block block = 2;
    message Block { repeated Attribute attributes = 2; repeated NestedBlock blocks = 3; }
    message NestedBlock { string name = 1; Block block = 2; int32 nesting = 3; }
    message Nested { repeated Attribute attributes = 1; int32 nesting = 3; }
    message Attribute { string name = 1; bytes type = 2; bool computed = 6; bool sensitive = 7; ${ownFields} }
  }`;

/** Only the fields that we read. Calls are forwarded as their original bytes. */
const definitions = `
  syntax = "proto3";
  message DynamicValue { bytes msgpack = 1; bytes json = 2; }
  message Diagnostic { int32 severity = 1; string summary = 2; string detail = 3; }
  message Imported { DynamicValue result = 2; }
  message Schemas {
    bytes provider = 1;
    map<string, bytes> resources = 2;
    map<string, bytes> dataSources = 3;
    Capabilities capabilities = 6;
    map<string, bytes> ephemerals = 8;
  }
  message Capabilities { bool schemaOptional = 2; }
  message Printed { int32 channel = 1; bytes data = 2; }
  ${schema(5, 'bool writeOnly = 10;')}
  ${schema(6, 'Nested nested = 10; bool writeOnly = 11;')}
  ${Object.entries(methods)
    .map(
      ([name, [request, response]]) => `message ${name}Request { ${request} } message ${name}Response { ${response} }`,
    )
    .join(' ')}
`;

let root: protobuf.Root | undefined;
const typeOf = (name: string): protobuf.Type => (root ??= protobuf.parse(definitions).root).lookupType(name);

function decodeIfKnown(method: string, side: string, bytes: Uint8Array): object | undefined {
  try {
    return Object.hasOwn(methods, method) ? typeOf(method + side).decode(bytes) : undefined;
  } catch {
    return undefined; // The call goes through all the same.
  }
}

export const questionOf = (method: string, bytes: Uint8Array): Question =>
  decodeIfKnown(method, 'Request', bytes) ?? {};

export const answerOf = (method: string, bytes: Uint8Array): Answer =>
  (decodeIfKnown(method, 'Response', bytes) as Answer | undefined) ?? { diagnostics: [] };

export function decode<Name extends keyof Messages>(name: Name, bytes: Uint8Array): Messages[Name] {
  return typeOf(name).decode(bytes) as unknown as Messages[Name];
}

export function encode<Name extends keyof Messages>(name: Name, message: Messages[Name]): Uint8Array {
  return typeOf(name).encode(message).finish();
}
