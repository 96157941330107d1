import { headerOf } from '../../flow/configuration.ts';
import { formatType } from '../../module/types.ts';
import type { Failure } from '../failures.ts';
import type { Context, LogFinding } from '../finding.ts';

const causes: [RegExp, string][] = [
  [
    /^Too many command line arguments/,
    'A space in an unquoted -var value splits it into two arguments, and PowerShell splits -var-file=a.tfvars at the dot. A flag after a plan file, or a typographic dash, gives the same error.',
  ],
  [/trailing space/, 'There is a space before the equals sign.'],
  [/^Invalid -var option/, 'The option has no equals sign: a shell split it, or a variable in it was empty.'],
  [
    /^Value for undeclared/,
    'Its quotes became part of its name: cmd.exe, and programs that start Terraform without a shell, do not remove them.',
  ],
  [/Single quotes/, 'It has single quotes, as Python prints them; HCL takes only double quotes.'],
  [/Curly quotes/, 'It has curly quotes, pasted from a document.'],
  [
    /^Invalid character/,
    'It has a character that HCL does not allow there, most often the backslash of a quote that was escaped once too often.',
  ],
  [
    /^(?:Missing expression|Unterminated|Unclosed)/,
    'It is empty or cut short: a shell split it at a space, or a variable in it was not set.',
  ],
  [/^Invalid value for/, 'It does not fit the type that the variable declares.'],
  [
    /^/,
    'Its strings have no double quotes: a shell or CI system removed them, or the value is a bare word where a list, map or object is expected.',
  ],
];

/** A -var or TF_VAR_ value that did not arrive as it was meant. We never repeat the value, which may be a secret. */
export function explainVariable({ line, subject, text }: Failure, { configuration }: Context): LogFinding {
  const declared = subject === undefined ? undefined : configuration.root.module.variables.get(subject);
  const headline = subject
    ? `The value for var.${subject}, from -var or TF_VAR_${subject}, did not reach Terraform in a form that it takes.`
    : 'The command line did not reach Terraform as it was meant.';
  const details = [causes.find(([pattern]) => pattern.test(text))![1]];
  if (declared?.hasType) details.push(`Its type is ${formatType(declared.type)}.`);
  return {
    kind: 'variable',
    severity: 'error',
    line,
    headline,
    details,
    next: `Put the value in a .tfvars file, or quote it whole: -var '${subject ?? 'name'}=…' in a POSIX shell. terradelve check finds the place in scripts and pipelines.`,
    places: declared ? [{ location: headerOf(declared), message: `${headline} ${details[0]}` }] : [],
  };
}
