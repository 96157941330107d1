import * as vscode from 'vscode';

/** A notification would make a link of `[text](target)` in the user's code. */
export const asPlainText = (message: string): string => message.replaceAll('](', '] (');

/** A failure whose notification has a button that mends it. */
export class Mendable extends Error {
  constructor(
    message: string,
    readonly button: string,
    readonly mend: () => unknown,
  ) {
    super(message);
  }
}

/** Gives what `work` gives, or shows its failure as one message. It does not wait for the user's answer. */
export async function reportingFailure<T>(work: () => T): Promise<Awaited<T> | undefined> {
  try {
    return await work();
  } catch (error) {
    const remedy = error instanceof Mendable ? error : undefined;
    void vscode.window
      .showErrorMessage(asPlainText((error as Error).message), ...(remedy ? [remedy.button] : []))
      .then((clicked) => clicked && remedy && reportingFailure(remedy.mend));
    return undefined;
  }
}
