import path from 'node:path';

export interface CompileError {
  file: string;
  line: number;
  column: number;
  message: string;
}

/** Reads what `go build` printed in a folder. Indented lines continue the error above them. */
function compileErrors(output: string, folder: string): CompileError[] {
  const errors = output.matchAll(/^(\S.*?\.(?:go|mod|work)):(\d+)(?::(\d+))?: (.*(?:\r?\n\t.*)*)/gm);
  return [...errors].map(([, file = '', line, column = '1', message = '']) => ({
    file: path.resolve(folder, file),
    line: Number(line),
    column: Number(column),
    message,
  }));
}

export class BuildFailure extends Error {
  readonly errors: CompileError[];

  constructor(
    readonly output: string,
    folder: string,
  ) {
    const errors = compileErrors(output, folder);
    const [first] = errors;
    const cause = first
      ? `${path.relative(folder, first.file)}:${first.line}:${first.column}: ${first.message}`
      : output.trim().slice(-500);
    const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : '';
    super(`The provider does not compile: ${cause}${more}. Fix that and start the build again.`);
    this.errors = errors;
  }
}
