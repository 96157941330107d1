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

interface Messages {
  Configure: { config?: DynamicValue };
  Configured: { diagnostics: Diagnostic[] };
  Schemas: {
    resources: Record<string, Uint8Array>;
    dataSources: Record<string, Uint8Array>;
    capabilities?: { schemaOptional: boolean };
  };
  Printed: { channel: number; data: Uint8Array };
}

/** Only the fields that we read. Calls are forwarded as their original bytes. */
const definitions = `
  syntax = "proto3";
  message DynamicValue { bytes msgpack = 1; bytes json = 2; }
  message Diagnostic { int32 severity = 1; string summary = 2; string detail = 3; }
  message Configure { DynamicValue config = 2; }
  message Configured { repeated Diagnostic diagnostics = 1; }
  message Schemas { map<string, bytes> resources = 2; map<string, bytes> dataSources = 3; Capabilities capabilities = 6; }
  message Capabilities { bool schemaOptional = 2; }
  message Printed { int32 channel = 1; bytes data = 2; }
`;

let root: protobuf.Root | undefined;
const typeOf = (name: string): protobuf.Type => (root ??= protobuf.parse(definitions).root).lookupType(name);

export function decode<Name extends keyof Messages>(name: Name, bytes: Uint8Array): Messages[Name] {
  return typeOf(name).decode(bytes) as unknown as Messages[Name];
}

export function encode<Name extends keyof Messages>(name: Name, message: Messages[Name]): Uint8Array {
  return typeOf(name).encode(message).finish();
}
