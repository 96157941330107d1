import type { Attribute, GetAttribute } from '../hcl/syntax.ts';
import { attributeOf } from '../hcl/tree.ts';
import { convert } from './convert.ts';
import { heavyLocals } from './dependencies.ts';
import { constantValue } from './evaluation/constant.ts';
import { evaluate } from './evaluation/evaluate.ts';
import type { Observer } from './evaluation/observer.ts';
import { callValue, resourceValue } from './evaluation/objects.ts';
import { boundValue, within, type Scope } from './evaluation/scope.ts';
import { sizeOf } from './evaluation/unknowns.ts';
import type { World } from './evaluation/world.ts';
import { pathValue } from './functions/paths.ts';
import { defaultInputs, type Inputs } from './inputs.ts';
import type { Declaration, Module, VariableDeclaration } from './module.ts';
import type { Reads } from './reads.ts';
import { STRING } from './types.ts';
import { boolOf, UNKNOWN, unknown, type Value } from './value.ts';

export interface EvaluatorOptions {
  inputs?: Inputs;
  observer?: Observer;
  /** Decides what is unknown, so that a template renders as one string. */
  world?: World;
  /** Works out `afterApply` for unknowns. */
  tracksApply?: boolean;
  /** The survey's evaluator of this module. It lends what is costly: the heavy local values and single module calls. */
  survey?: Evaluator;
  /** The steps that each instance of a called module may take. Without it, only the whole evaluation is bounded. */
  stepsPerCall?: number;
  /** Is told of each name that is looked up. */
  reads?: Reads;
}

/** Bounds on work and memory. Past them, values are unknown. The largest public modules tried take 30,000 steps. */
const MAX_STEPS = 500_000;
const MAX_PARTS = 50_000;
const MAX_CALL_DEPTH = 12;

/** The named values of one instance of a module. Each is worked out once, on demand. */
export class Evaluator {
  readonly observer?: Observer;
  readonly world?: World;
  readonly tracksApply: boolean;
  readonly root: Evaluator;
  /** The variables that have been read. */
  readonly variablesRead: VariableDeclaration[] = [];
  steps = 0;
  private readonly inputs?: Inputs;
  private readonly survey?: Evaluator;
  private readonly reads?: Reads;
  private readonly stepsPerCall: number;
  private readonly maxSteps: number;
  private readonly values = new Map<object, Value>();

  constructor(
    readonly module: Module,
    options: EvaluatorOptions = {},
    readonly caller?: { evaluator: Evaluator; call: Declaration },
  ) {
    ({ inputs: this.inputs, observer: this.observer, world: this.world, survey: this.survey } = options);
    this.reads = options.reads;
    this.tracksApply = options.tracksApply ?? false;
    this.root = caller?.evaluator.root ?? this;
    this.stepsPerCall = options.stepsPerCall ?? (caller?.evaluator ?? this.survey)?.stepsPerCall ?? MAX_STEPS;
    this.maxSteps = caller ? this.stepsPerCall : MAX_STEPS;
  }

  /** This module's place in the tree of calls, such as `module.a.module.b.`; empty for the root. */
  get prefix(): string {
    return this.caller ? `${this.caller.evaluator.prefix}${this.caller.call.address}.` : '';
  }

  /** The top-level scope of one of the module's files. */
  scope(file: string): Scope {
    return within({ evaluator: this, file }, {});
  }

  spend(steps: number): boolean {
    return (this.steps += steps) <= this.maxSteps && (!this.caller || this.caller.evaluator.spend(steps));
  }

  /** The evaluator of a called module (by default a local one), for the instance of the call that `scope` stands for. */
  child(
    call: Declaration,
    scope: Scope,
    observer?: Observer,
    module = this.module.called(call),
  ): Evaluator | undefined {
    if (!module || this.prefix.split('.').length > 2 * MAX_CALL_DEPTH) return undefined;
    const defaults = defaultInputs(module, []);
    const inputs: Inputs = (variable) => {
      const argument = attributeOf(call.block, variable.name);
      if (!argument) return defaults(variable);
      return evaluate(argument.value, within(scope, { file: this.module.fileOf(call, argument).path }));
    };
    const { world, tracksApply } = this;
    return new Evaluator(module, { inputs, observer, world, tracksApply }, { evaluator: this, call });
  }

  /** The value of `var.x`, `local.x`, `aws_vpc.x` and the like. Nothing, if the node is another kind of access. */
  resolve(node: GetAttribute, scope: Scope): Value | undefined {
    const { target, name } = node;
    const root = target.kind === 'attribute' ? target.target : target;
    if (root.kind !== 'variable' || scope.template || boundValue(scope, root.name)) return undefined;
    if (target.kind === 'attribute') {
      const isPrefix = root.name === 'data' || root.name === 'ephemeral';
      return isPrefix ? this.resource(`${root.name}.${target.name}.${name}`) : undefined;
    }
    switch (root.name) {
      case 'var':
        return this.variable(name);
      case 'local':
        return this.local(name);
      case 'module':
        return this.call(name);
      case 'path':
        return pathValue(this, name);
      case 'terraform':
        return name === 'workspace' ? { ...unknown(STRING), id: 'terraform.workspace', holds: 'plain' } : UNKNOWN;
      default:
        return this.resource(`${root.name}.${name}`);
    }
  }

  variable(name: string): Value {
    this.reads?.note(this.module, 'variable', name);
    this.reads?.note(this.module, 'assignment', name);
    const variable = this.module.variables.get(name);
    if (!variable) return UNKNOWN;
    return this.once(variable, () => {
      this.variablesRead.push(variable);
      const given = this.inputs?.(variable);
      const value = given && this.asDeclared(variable, given);
      if (value) return value;
      if (!this.world) return unknown(variable.type);
      const example = defaultInputs(this.module)(variable);
      return {
        kind: 'unknown',
        type: variable.type,
        id: this.prefix + variable.address,
        example: example && this.asDeclared(variable, example),
      };
    });
  }

  local(name: string): Value {
    this.reads?.note(this.module, 'local', name);
    if (this.survey && heavyLocals(this.module).has(name)) return this.survey.local(name);
    const local = this.module.locals.get(name);
    return local ? this.valueOf(local.attribute, local.file.path) : UNKNOWN;
  }

  output(name: string): Value {
    const output = this.module.outputs.get(name);
    const value = output && attributeOf(output.block, 'value');
    return value ? this.valueOf(value, this.module.fileOf(output, value).path) : UNKNOWN;
  }

  /** An attribute that sees no `each` or `count`. */
  valueOf(attribute: Attribute, file: string): Value {
    return this.once(attribute, () => {
      const value = evaluate(attribute.value, this.scope(file));
      const size = sizeOf(value);
      return size <= MAX_PARTS && this.spend(size / 8) ? value : UNKNOWN;
    });
  }

  /** Computes a value once. One that depends on itself sees itself as unknown. */
  once(key: object, compute: () => Value): Value {
    let value = this.values.get(key);
    if (value) return value;
    this.values.set(key, UNKNOWN);
    this.values.set(key, (value = compute()));
    return value;
  }

  private call(name: string): Value {
    this.reads?.note(this.module, 'call', name);
    const call = this.module.calls.get(name);
    const isRepeated = call && (attributeOf(call.block, 'count') ?? attributeOf(call.block, 'for_each'));
    if (this.survey && !isRepeated) return this.survey.call(name);
    return call ? this.once(call, () => callValue(this, call)) : UNKNOWN;
  }

  private resource(address: string): Value {
    this.reads?.note(this.module, 'resource', address);
    const resource = this.module.resources.get(address);
    return resource ? this.once(resource, () => resourceValue(this, resource)) : UNKNOWN;
  }

  private asDeclared(variable: VariableDeclaration, given: Value): Value | undefined {
    const nullable = given.kind === 'null' ? attributeOf(variable.block, 'nullable') : undefined;
    const takesDefault = nullable && boolOf(constantValue(nullable.value)) === false;
    const value = takesDefault ? defaultInputs(this.module, [])(variable) : given;
    return value && convert(value, variable.type, (node) => constantValue(node, variable.file.path)).value;
  }
}
