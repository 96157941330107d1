import { explanation, isUnsplit } from './values/causes.ts';
import { report } from './values/message.ts';
import { read, takesText } from './values/reading.ts';
import { requote } from './values/requote.ts';
import { valueRule } from './values/rule.ts';

export const valueQuotes = valueRule(
  'value-quotes',
  'A value loses its quotes on the way to Terraform, or has the wrong ones.',
  (arrival) => {
    const { fault } = read(arrival);
    if (fault?.rule !== 'quotes') return [];
    const { name, variable } = arrival;
    const headline = {
      removed: `The quotes inside the value of ${name} never reach Terraform. They are taken as the quotes of an argument: ${isUnsplit(arrival) ? 'put a backslash before each one' : 'put the whole value in single quotes, or escape each one'}.`,
      unprinted: `The strings in ${name} reach Terraform without quotes.${explanation(arrival)} Write it with JsonOutput.toJson(), ${isUnsplit(arrival) ? 'as a TF_VAR_ in withEnv' : 'inside single quotes for the shell'}.`,
      single: `Terraform cannot read the single quotes in ${name}. HCL strings take double quotes.`,
      curly: `Terraform cannot read the typographic quotes in ${name}. Use plain double quotes.`,
      escaped: `The backslashes before the quotes in ${name} reach Terraform, which cannot read them. Nothing on the way removes them, so leave them out.`,
      kept: `The quotes around the value of ${name} reach Terraform as part of it. Nothing on the way removes them, so leave them out.`,
    }[fault.kind];
    const stillRuns = !variable || (takesText(variable) && /string|any/.test(variable.type.kind));
    return [report(arrival, headline, { fixes: requote(arrival), severity: stillRuns ? 'warning' : undefined })];
  },
);
