/** The acceptance tests of a Go file. `TestAccount…` in some other project is not one. */
export function acceptanceTestsIn(text: string): { name: string; offset: number }[] {
  const tests = text.matchAll(/^func (TestAcc(?![a-z])[\p{L}\d_]*)\(\w+ \*testing\.T\)/gmu);
  return [...tests].map(({ 1: name = '', index: offset }) => ({ name, offset }));
}
