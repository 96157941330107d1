import type { IncomingHttpHeaders } from 'node:http2';
import { unescape } from 'node:querystring';
import { unframe } from '../../provider/protocol/grpc.ts';
import {
  answerOf,
  questionOf,
  type Answer,
  type DynamicValue,
  type Question,
} from '../../provider/protocol/messages.ts';
import { methodOf } from '../../provider/protocol/methods.ts';
import { decodeValue, secretsIn, type Data } from '../../provider/values/data.ts';
import { applyBreaches, planBreaches, type Breach } from '../../provider/values/promises.ts';
import type { Mode, Schemas, Shape } from '../../provider/values/schema.ts';
import type { Command } from '../commands/command.ts';
import type { Request } from '../relay/forward.ts';
import type { DebuggedProvider } from '../session/debugged-provider.ts';

export interface Origin {
  command: Command;
  provider: DebuggedProvider;
  schemas?: Schemas;
  /** The Configure call that came before on the same connection. */
  configure?: Call;
}

export interface Problem {
  severity: 'error' | 'warning' | 'inconsistency' | 'note';
  message: string;
  attribute?: string;
}

const operations: Record<string, [operation: string, mode: Mode]> = {
  ValidateProviderConfig: ['validate', 'provider'],
  ConfigureProvider: ['configure', 'provider'],
  ValidateResourceConfig: ['validate', 'resource'],
  ValidateDataResourceConfig: ['validate', 'data'],
  ValidateEphemeralResourceConfig: ['validate', 'ephemeral'],
  UpgradeResourceState: ['upgrade', 'resource'],
  ReadResource: ['read', 'resource'],
  PlanResourceChange: ['plan', 'resource'],
  ApplyResourceChange: ['update', 'resource'],
  ImportResourceState: ['import', 'resource'],
  ReadDataSource: ['read', 'data'],
  OpenEphemeralResource: ['open', 'ephemeral'],
};

const isNull = (value?: DynamicValue): boolean => !value?.msgpack?.length || value.msgpack[0] === 0xc0;

let lastId = 0;

/** One call from Terraform to a provider. It keeps bytes, and decodes values each time they are asked for. */
export class Call {
  readonly id = ++lastId;
  readonly method: string;
  /** `create`, `plan` and the like, or the method's name. */
  readonly operation: string;
  readonly mode?: Mode;
  readonly question: Question;
  /** Set when the call has ended. */
  outcome?: { milliseconds: number; answer: Answer; problems: Problem[]; bytes: number };
  private startedAt = 0;

  constructor(
    readonly request: Request,
    readonly origin: Origin,
  ) {
    this.method = methodOf(request.headers[':path'] ?? '');
    this.question = questionOf(this.method, unframe(request.body));
    [this.operation, this.mode] = operations[this.method] ?? [this.method];
    if (this.operation === 'update' && isNull(this.question.planned)) this.operation = 'delete';
    else if (this.operation === 'update' && isNull(this.question.prior)) this.operation = 'create';
  }

  /** Whether sending it again is harmless by the protocol's rules. Of a method that we do not know, we cannot say so. */
  get onlyReads(): boolean {
    return /^(?:validate|configure|upgrade|read|plan|import|Get\w+|CallFunction|Upgrade\w+|Move\w+)$/.test(
      this.operation,
    );
  }

  get shape(): Shape | undefined {
    return this.mode && this.origin.schemas?.shapeOf(this.mode, this.question.typeName);
  }

  value(name: 'config' | 'prior' | 'planned' | 'result'): Data | undefined {
    const { result, imported } = this.outcome?.answer ?? {};
    const encoded = name === 'result' ? (result ?? imported?.[0]?.result) : this.question[name];
    return encoded ? decodeValue(encoded, () => this.shape) : undefined;
  }

  get secrets(): string[] {
    const values = (['config', 'prior', 'planned', 'result'] as const).flatMap((name) => this.value(name) ?? []);
    return [...new Set([...values.flatMap((value) => secretsIn(value)), ...(this.origin.configure?.secrets ?? [])])];
  }

  begin(): void {
    this.startedAt = performance.now();
  }

  end(reply: Buffer, trailers: IncomingHttpHeaders): void {
    const answer = answerOf(this.method, unframe(reply));
    const problems = answer.diagnostics.map(({ severity, summary, detail }): Problem => ({
      severity: severity === 2 ? 'warning' : 'error',
      message: detail ? `${summary}: ${detail}` : summary,
    }));
    // Status 12 is a provider that is older than the method, which Terraform expects.
    if (trailers['grpc-status'] !== '0' && trailers['grpc-status'] !== '12') {
      problems.push({ severity: 'error', message: unescape(String(trailers['grpc-message'])) });
    }
    this.outcome = { milliseconds: performance.now() - this.startedAt, answer, problems, bytes: reply.length };
    if (problems.some(({ severity }) => severity === 'error')) return;
    for (const { attribute, message, harmless } of this.breaches()) {
      problems.push({
        severity: harmless && answer.legacy ? 'note' : 'inconsistency',
        attribute,
        message: `${attribute}: ${message}`,
      });
    }
  }

  private breaches(): Breach[] {
    if (!/^(?:plan|create|update)$/.test(this.operation) || isNull(this.question.planned)) return [];
    const result = this.value('result');
    const given = this.value(this.operation === 'plan' ? 'config' : 'planned');
    // The root is sensitive only when it could not be decoded.
    if (!result || !given || result.sensitive || given.sensitive) return [];
    if (this.operation !== 'plan') return applyBreaches(given, result);
    return planBreaches(this.shape, given, this.value('prior') ?? { kind: 'null' }, result);
  }
}
