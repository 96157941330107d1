/** Matches within a name such as `db_password` or `apiKey`. A bare `key` is most often a map's or a tag's. */
export const secretWord =
  'passw(?:or)?d|passphrase|secret|token|credential|connection_?string|(?:api|access|private|account|primary|secondary|master|shared|license|auth|encryption|signing)[_-]?key';

const secretName = new RegExp(secretWord, 'i');

export const isSecretName = (name: string): boolean => secretName.test(name);
