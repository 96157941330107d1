/** A line of the log, without colours or typographic characters. A JSON record gives several with one number. */
export interface Line {
  number: number;
  text: string;
}

/** One of Terraform's errors, unwrapped. */
export interface Diagnostic {
  line: number;
  /** Its summary and detail, on one line. */
  text: string;
  /** The resource instance that it is about. */
  address?: string;
  /** The type and name of the block that it quotes, which is all that old versions give. */
  block?: string;
  file?: string;
}

export interface Frame {
  function: string;
  /** Empty for a last frame that the log cuts off. */
  file: string;
  line: number;
  /** Its arguments as the trace prints them: machine words, two for a string. */
  words?: string;
}

export interface Panic {
  line: number;
  message: string;
  /** The program's name, such as terraform-provider-aws_v5.1.0_x5. */
  plugin?: string;
  /** The goroutine that crashed, innermost first. */
  frames: Frame[];
}

/** A warning that Terraform let a legacy SDK provider break its rules. */
export interface Tolerated {
  line: number;
  resource: string;
  phase: 'plan' | 'apply' | 'refresh';
  problems: string[];
}

export interface Destroy {
  resource: string;
  id?: string;
}

/** Reads one kind of event from consecutive lines. */
export interface Collector {
  /** Whether it is inside an event, and so needs the next line whatever that holds. */
  readonly busy: boolean;
  accept(line: Line): void;
  finish(): void;
}
