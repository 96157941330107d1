import type { Location } from '../module/files.ts';

export type Severity = 'error' | 'warning' | 'info' | 'hint';

export interface Edit extends Location {
  text: string;
}

export interface Fix {
  title: string;
  edits: Edit[];
}

export interface Finding {
  rule: string;
  severity: Severity;
  location: Location;
  /** What will happen, why, and how to mend it. Plain text; the first sentence is the headline. */
  message: string;
  /** Other places that take part, such as the call that renders a template. */
  related?: { location: Location; message: string }[];
  /** The source at this place holds a secret, so no excerpt of it may be shown. */
  sensitive?: boolean;
  /** The first is the preferred one. */
  fixes?: Fix[];
}
