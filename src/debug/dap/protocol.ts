import type { CompileError } from '../../provider/go/compile-errors.ts';
import type { Problem } from '../calls/call.ts';

export interface CallSummary {
  id: number;
  /** The calls of one Terraform command, or one replay, share this. */
  command: number;
  commandName: string;
  operation: string;
  /** The resource type, or the provider's name. */
  type: string;
  /** If not, a replay needs a confirmation. */
  onlyReads: boolean;
  /** Absent while the call is open. */
  milliseconds?: number;
  problems: Problem[];
}

/** What went in and what came out, as HCL with sensitive values masked. */
export interface CallDetail {
  resource: string;
  inputName: string;
  input: string;
  output: string;
}

/** The custom events of the debug adapter, and their bodies. */
export interface CustomEvents {
  /** A shell with `env` added to its environment is a debug terminal. */
  'terradelve/ready': { env: Record<string, string>; cwd: string };
  /** `commands` holds the process ids of the Terraform commands that are running. */
  'terradelve/status': { state: 'building' | 'failed' | 'ready' | 'paused'; commands: number[] };
  'terradelve/built': { errors: CompileError[] };
  /** The calls that began or ended since the last such event. Those with ids below `oldest` are forgotten. */
  'terradelve/calls': { calls: CallSummary[]; oldest: number };
}

/** The custom requests: their arguments and their responses' bodies. */
export interface CustomRequests {
  'terradelve/resources': [{ ids: number[] }, { resources: (string | undefined)[] }];
  'terradelve/call': [{ id: number }, CallDetail];
  /** `confirm` must be the call's `resource`, unless the call only reads. The response comes when the call has ended. */
  'terradelve/replay': [{ id: number; confirm?: string }, void];
}
