import { heavyLocals } from './dependencies.ts';
import { assignmentOf } from './inputs.ts';
import type { Module } from './module.ts';

/** An answer that never comes twice. */
const volatile = (): object => ({});

/** What an evaluation can learn from a module. Unchanged code gives the same node, and an unchanged file the same source. */
const questions = {
  variable: (module, name) => module.variables.get(name)?.block,
  assignment: (module, name) => {
    const variable = module.variables.get(name);
    return variable && assignmentOf(module, variable, module.autoVariableFiles)?.attribute;
  },
  // Heavy locals and local modules are lent by the survey, which is not traced.
  local: (module, name) => (heavyLocals(module).has(name) ? volatile() : module.locals.get(name)?.attribute),
  call: (module, name) => {
    const call = module.calls.get(name);
    return call && module.called(call) ? volatile() : call?.block;
  },
  resource: (module, address) => module.resources.get(address)?.block,
  names: ({ variables, locals, calls, resources }) =>
    [variables, locals, calls, resources].map((declared) => [...declared.keys()].join()).join(' '),
  file: ({ workspace }, path) => workspace.read(path),
  folder: ({ workspace }, path) => JSON.stringify(workspace.list(path)),
} satisfies Record<string, (module: Module, subject: string) => unknown>;

export type Question = keyof typeof questions;

/** What a piece of work has read of a module. Its result holds for any later module that answers alike. */
export class Reads {
  private readonly answers = new Map<Question, Map<string, unknown>>();

  note(module: Module, question: Question, subject = ''): void {
    let answers = this.answers.get(question);
    if (!answers) this.answers.set(question, (answers = new Map<string, unknown>()));
    // Asking may itself read a file, which is noted in turn.
    if (!answers.has(subject)) answers.set(subject, undefined).set(subject, questions[question](module, subject));
  }

  /** Notes the files and folders that some work reads. */
  withFiles<T>(module: Module, work: () => T): T {
    const { workspace } = module;
    const { onRead } = workspace;
    workspace.onRead = (kind, path) => this.note(module, kind, path);
    try {
      return work();
    } finally {
      workspace.onRead = onRead;
    }
  }

  holdFor(module: Module): boolean {
    for (const [question, answers] of this.answers) {
      for (const [subject, answer] of answers) if (questions[question](module, subject) !== answer) return false;
    }
    return true;
  }
}
