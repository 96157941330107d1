/** Of the names in a folder, the variable files that Terraform loads unasked, lowest precedence first. */
export const loadedUnasked = (names: string[]): string[] =>
  [/^terraform\.tfvars(?:\.json)?$/, /\.auto\.tfvars(?:\.json)?$/].flatMap((pattern) =>
    names.filter((name) => pattern.test(name)).sort(),
  );
