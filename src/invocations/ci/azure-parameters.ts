import { scalar, stringOf, type Data } from '../data.ts';
import { flat, type Word } from '../text.ts';
import type { Trace } from '../trace.ts';
import type { Yaml } from './yaml.ts';

const declarationsIn = (file: Yaml): Map<string, Yaml> =>
  new Map(file.get('parameters').list.map((parameter) => [parameter.get('name').string ?? '', parameter]));

const asGiven = (node: Yaml): Data => (node.isCollection ? node.data : stringOf(node.word.text));

/** With no caller in sight, a parameter has its default, one of its values, or whatever a person types. */
export function parametersOf(trace: Trace, file: Yaml): Map<string, Data> {
  const parameters = new Map<string, Data>();
  for (const [name, parameter] of declarationsIn(file)) {
    const [fallback, at] = [parameter.get('default'), parameter.location];
    let options: (Data | undefined)[] = parameter.get('values').list.map(asGiven);
    if (parameter.get('type').string === 'boolean') options = [scalar(true, at), scalar(false, at)];
    else if (!options.length && fallback.list.length > 0 && fallback.string !== '')
      options = [asGiven(fallback), undefined];
    const value = options.length ? trace.choose(options) : undefined;
    if (value) parameters.set(name, value);
  }
  return parameters;
}

/** A value as a template's parameter holds it. Nothing, for a collection with expressions in it. */
export function parameterValue(file: Yaml, name: string, node: Yaml, expand = (word: Word) => word): Data | undefined {
  if (node.isCollection) return flat(node.word.text).includes('${{') ? undefined : node.data;
  const isBoolean = declarationsIn(file).get(name)?.get('type').string === 'boolean';
  // An empty value stands for one that is left out, behind a condition that we do not follow.
  if (!node.string) return undefined;
  return isBoolean && node.data.kind === 'scalar' ? node.data : stringOf(expand(node.word).text);
}

/** The values of the parameters that a template's caller leaves out. */
export function defaultsOf(file: Yaml): Map<string, Data> {
  const defaults = new Map<string, Data>();
  for (const [name, parameter] of declarationsIn(file)) {
    const value = parameterValue(file, name, parameter.get('default'));
    if (value) defaults.set(name, value);
  }
  return defaults;
}
