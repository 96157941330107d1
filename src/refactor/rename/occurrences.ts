import { Configuration, locationIn, type ModuleInstance } from '../../flow/configuration.ts';
import { type Scope, templateScope, walkBody, walkExpression } from '../../flow/scopes.ts';
import { Tracer } from '../../flow/tracer.ts';
import type { Block, Expression, Name, Node, Span } from '../../hcl/syntax.ts';
import { constantString, dottedNames } from '../../hcl/tree.ts';
import { freeVariables } from '../../hcl/variables.ts';
import type { Location } from '../../module/files.ts';
import { isVariablesFile, type Module } from '../../module/module.ts';
import type { ConfigFile } from '../../module/workspace.ts';
import { modulesAt } from './carried-outputs.ts';
import { filesOf, isTestFile, rendersIn } from './module-files.ts';

/** One place where an object of a module is named. */
export interface Occurrence {
  module: Module;
  /** As references spell it, or `output.x`. */
  address: string;
  location: Location;
  /** The block that declares it here. */
  block?: Block;
}

const prefixes: Record<string, string> = {
  variable: 'var.',
  output: 'output.',
  module: 'module.',
  resource: '',
  data: 'data.',
  ephemeral: 'ephemeral.',
};
const callArguments = new Set(['source', 'version', 'providers', 'count', 'for_each', 'depends_on']);

/** The name that a node takes from its target: `x.name` or `x["name"]`, or `lookup(x, "name")`. */
function member(node: Node): (Name & { target: Expression }) | undefined {
  if (node.kind === 'attribute') return { ...node.nameSpan, name: node.name, target: node.target };
  const [target, key] =
    node.kind === 'index' ? [node.target, node.key] : node.kind === 'call' && node.name === 'lookup' ? node.args : [];
  const text = key?.kind === 'template' && key.parts.length === 1 ? key.parts[0]! : undefined;
  const name = constantString(key);
  return target && text && name !== undefined ? { start: text.start, end: text.end, name, target } : undefined;
}

/**
 * Every use of `name` in a file that belongs to a module instance. Uses may be of objects in the modules it calls.
 * `withTemplates` adds the outputs read in the templates that the file renders, which costs an evaluation.
 */
export function occurrencesIn(
  file: ConfigFile,
  name: string,
  instance: ModuleInstance,
  configuration: Configuration,
  withTemplates = false,
): Occurrence[] {
  const found: Occurrence[] = [];
  const { module } = instance;
  const add = (owner: Module | undefined, address: string, span: Span, block?: Block): void => {
    if (owner && address.endsWith(`.${name}`))
      found.push({ module: owner, address, location: locationIn(file, span), block });
  };
  const assigned = (owner: Module | undefined, { attributes }: Pick<Block, 'attributes'>, prefix = 'var.'): void =>
    attributes.forEach((attribute) => add(owner, prefix + attribute.name, attribute.nameSpan));
  if (!file.text.includes(name) && !(withTemplates && file.text.includes('templatefile'))) return found;
  if (isVariablesFile(file.path)) return (assigned(module, file), found);

  const tracer = new Tracer(configuration);
  const reference = (node: Node, scope: Scope): void => {
    const taken = member(node);
    if (taken?.name !== name) return;
    const names = node.kind === 'attribute' ? dottedNames(node) : undefined;
    if (names && !scope.loops?.has(names[0]!)) {
      const parts = names[0] === 'resource' ? names.slice(1) : names;
      if (parts.length === (/^(?:data|ephemeral)$/.test(parts[0]!) ? 3 : 2)) return add(module, parts.join('.'), taken);
      if (isTestFile(file.path) && parts[0] === 'run' && parts.length === 3)
        return add(testedBy(parts[1]!), `output.${name}`, taken);
    }
    // An output may be taken from a module's object wherever that has travelled.
    for (const owner of modulesAt(tracer, taken.target, [], scope)) add(owner, `output.${name}`, taken);
  };
  const inTemplates = (node: Node, scope: Scope): void => {
    const variables = node.kind === 'call' && node.name === 'templatefile' ? node.args[1] : undefined;
    if (!variables) return;
    for (const { call, path, render } of rendersIn(module)) {
      if (call.file !== file.path || call.start !== node.start) continue;
      const template = render!.parsed!.expression;
      const names = freeVariables(template).map((variable) => variable.name);
      walkExpression(tracer, template, templateScope(tracer, names, variables, scope), (inner, around) => {
        const taken = member(inner);
        if (taken?.name !== name) return;
        for (const owner of modulesAt(tracer, taken.target, [], around))
          found.push({ module: owner, address: `output.${name}`, location: locationIn({ path: path! }, taken) });
      });
    }
  };
  const hasOwnModule = (run: Block): boolean => run.blocks.some(({ type }) => type === 'module');
  const testedBy = (run: string): Module | undefined =>
    file.blocks.some((block) => block.labels[0]?.name === run && hasOwnModule(block)) ? undefined : module;

  /** An address that may reach into called modules, as in `import { to = module.a["x"].aws_vpc.b }`. */
  const absolute = (node: Expression): void => {
    const steps: Name[] = [];
    for (; node.kind === 'attribute' || node.kind === 'index'; node = node.target) {
      if (node.kind === 'attribute') steps.unshift({ ...node.nameSpan, name: node.name });
    }
    if (node.kind === 'variable') steps.unshift(node);
    let owner: ModuleInstance | undefined = instance;
    for (; owner && steps[0]?.name === 'module' && steps[1]; steps.splice(0, 2)) {
      add(owner.module, `module.${steps[1].name}`, steps[1]);
      owner = configuration.child(owner, { name: steps[1].name });
    }
    if (owner !== instance && steps.length > 1)
      add(owner?.module, steps.map((step) => step.name).join('.'), steps.at(-1)!);
  };

  const declare = (block: Block): void => {
    const { type, labels } = block;
    const address = `${prefixes[type]}${labels.map((label) => label.name).join('.')}`;
    if (Object.hasOwn(prefixes, type) && labels.length > 0) add(module, address, labels.at(-1)!, block);
    if (type === 'check') block.blocks.filter((nested) => nested.type === 'data').forEach(declare);
    if (type === 'locals') assigned(module, block, 'local.');
    if (type === 'module') {
      const attributes = block.attributes.filter((attribute) => !callArguments.has(attribute.name));
      assigned(configuration.child(instance, { name: labels[0]?.name ?? '' })?.module, { attributes });
    }
  };
  const test = (block: Block): void => {
    if (block.type === 'variables') assigned(module, block);
    for (const nested of block.type === 'run' || block.type === 'mock_provider' ? block.blocks : []) test(nested);
  };

  for (const block of file.blocks) {
    // A moved block is history: a rename adds to it.
    if (block.type === 'moved' || (isTestFile(file.path) && hasOwnModule(block))) continue;
    if (isTestFile(file.path)) test(block);
    else declare(block);
    if (/^(?:import|removed|override_\w+)$/.test(block.type)) {
      for (const { name: argument, value } of block.attributes)
        if (/^(?:to|from|target)$/.test(argument)) absolute(value);
    }
    const address = `${prefixes[block.type]}${block.labels.map((label) => label.name).join('.')}`;
    const declaration = { address, name: '', file, block };
    walkBody(tracer, block, { instance, file, owner: { declaration } }, (node, scope) => {
      reference(node, scope);
      if (withTemplates) inTemplates(node, scope);
    });
  }
  return found;
}

/** The uses of a name in a module and in those that it calls, which may be handed its objects. */
export function occurrencesUnder(root: Module, name: string, withTemplates: boolean): Occurrence[] {
  const configuration = new Configuration(root);
  return [...configuration.instances()].flatMap((instance) =>
    filesOf(instance.module).flatMap((file) => occurrencesIn(file, name, instance, configuration, withTemplates)),
  );
}
