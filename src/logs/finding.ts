import type { Configuration } from '../flow/configuration.ts';
import type { Location } from '../module/files.ts';
import type { Evidence } from './evidence.ts';
import type { Failure } from './failures.ts';
import type { Frame } from './read/events.ts';
import type { ProviderSources } from './sources.ts';

export interface Place {
  location: Location;
  message: string;
}

/** One event of a log, explained. All its text is plain, and may quote the log. */
export interface LogFinding {
  kind: Failure['kind'] | 'panic' | 'legacy-sdk';
  severity: 'error' | 'warning' | 'info';
  /** It is known to need no action. Other `info` shows too little to tell. */
  isHarmless?: boolean;
  /** In the log. */
  line: number;
  /** The address that Terraform names. */
  resource?: string;
  /** The address at fault, where the evidence shows it. */
  culprit?: string;
  /** What could be at fault, where it does not. */
  suspects?: string[];
  provider?: string;
  /** The innermost frame in the provider's own code. `isLocal` if `file` is a source file that we found. */
  frame?: Frame & { isLocal: boolean };
  headline: string;
  details: string[];
  next?: string;
  /** In the configuration, the most telling first. */
  places: Place[];
}

export interface Context {
  evidence: Evidence;
  configuration: Configuration;
  sources: ProviderSources;
}

export const messageOf = ({ headline, details, next }: LogFinding): string =>
  [headline, ...details, next].filter(Boolean).join(' ');
