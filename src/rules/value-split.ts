import { shown } from '../invocations/text.ts';
import { explanation } from './values/causes.ts';
import { report } from './values/message.ts';
import { read } from './values/reading.ts';
import { requote } from './values/requote.ts';
import { valueRule } from './values/rule.ts';

export const valueSplit = valueRule('value-split', 'A value is split into several arguments.', (arrival) => {
  if (read(arrival).fault?.rule !== 'split') return [];
  const { name, text = [], strays = [] } = arrival;
  const cause = explanation(arrival) || ' A space outside quotes ends an argument.';
  const headline = `The value of ${name} is split into several arguments, so Terraform does not get it whole.${cause} Quote the whole argument.`;
  const receives = [text, ...strays.map((stray) => stray.text)].map((part) => `‹${shown(part)}›`).join(' ');
  return [report(arrival, headline, { receives, fixes: requote(arrival) })];
});
