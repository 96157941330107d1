import fc from 'fast-check';

/** What the generated templates refer to. `any` hides a value's type from the converter. */
export const inputs = `{
  yes = true, no = false, word = "a-b", count = 7, none = [], words = ["x", "y", "z"],
  mixed = [1, "1", { a = null }, [true]], sizes = { s = 1, l = 3 }, json = "{\\"k\\": [1]}", any = 5, absent = null,
}`;

export const kinds = { yes: 'bool', no: 'bool', word: 'string', count: 'number', json: 'string' };

const condition = fc.constantFrom('yes', 'no', 'count > 3', '!yes || no', 'no ? yes : no');
const text = fc.constantFrom(
  'a',
  'é😀',
  '\\n',
  '\\"',
  '\\\\',
  '\\u0007',
  '\\/',
  '$${x}',
  '%%{y}',
  '5$ ',
  '\\u0024',
  '<',
);
const string = fc
  .array(
    fc.oneof(
      text,
      fc.constantFrom('${word}', '${count}', '${any}', '${yes ? "p" : "q"}', '%{ for w in words }${w};%{ endfor }'),
      fc.tuple(condition, text).map(([test, then]) => `%{ if ${test} }${then}%{ else }${'${any}'}%{ endif }`),
    ),
    { maxLength: 3 },
  )
  .map((parts) => `"${parts.join('')}"`);
const scalar = fc.oneof(
  string,
  fc.constantFrom('1', '-2.5e3', 'true', 'null', '12345678901234567890'),
  fc.constantFrom('${count}', '${yes}', '${any}', '${json}', '${jsonencode(mixed)}', '${count +\n 1}'),
);

/** Each entry is followed by a comma and the last one is fixed, so that every rendering is valid JSON. */
function entries(value, isObject) {
  const key = (name) => (isObject ? `"${name}": ` : '');
  const entry = fc.oneof(
    value.map((v) => (id) => `${key(`k ${id}`)}${v},`),
    value.map((v) => (id) => `${key(`k${id}`)}${v},`),
    fc.tuple(condition, value, value).map(
      ([test, a, b]) =>
        (id) =>
          `%{ if ${test} ~}\n${key(`a${id}`)}${a}, ${key(`b${id}`)}${b},%{ endif }`,
    ),
    fc.tuple(condition, value, value).map(
      ([test, a, b]) =>
        (id) =>
          `%{ if ${test} }${key(`a${id}`)}${a},%{ else }${key(`a${id}`)}${b},%{ endif }`,
    ),
    fc.constant((id) => `%{ if absent != null }${key(`g${id}`)}"\${absent.name}",%{ endif }`),
    fc.tuple(fc.constantFrom('none', 'words', 'sizes', 'mixed'), value, fc.nat(3)).map(([over, v, shape]) => (id) => {
      const first = `${key(`i${id}\${i}`)}\${jsonencode(each)},`;
      const second = `${key(`j${id}\${i}`)}${v},`;
      const body = [first, first + second, `%{ if i != 1 }${second}%{ endif }`, first][shape];
      const loop = `%{ for i, each in ${over} ~}\n${body}\n%{ endfor ~}`;
      return shape === 3 ? `%{ if yes }${loop}%{ endif }` : loop;
    }),
  );
  return fc
    .tuple(fc.array(entry, { maxLength: 3 }), value)
    .map(([list, last]) => [...list.map((make, id) => make(id)), `${key('for')}${last}`].join('\n'));
}

function collection(depth) {
  const value = depth
    ? fc.oneof(
        scalar,
        collection(depth - 1),
        fc
          .tuple(condition, scalar, fc.oneof(scalar, collection(depth - 1)))
          .map(([test, a, b]) => `%{ if ${test} }${a}%{ else }${b}%{ endif }`),
      )
    : scalar;
  return fc.oneof(
    entries(value, true).map((inside) => `{\n${inside}\n}`),
    entries(value, false).map((inside) => `[${inside}]`),
    fc.constantFrom(
      '[]',
      '{}',
      '[%{ for i, w in words }"${w}"%{ if i < length(words) - 1 },%{ endif }%{ endfor }]',
      '[%{ for i, w in mixed }${i == 0 ? "" : ", "}${jsonencode(w)}%{ endfor }]',
      '[${join(",", [for w in words : jsonencode(w)])}]',
      '[%{ if yes }1%{ endif }%{ if !no }, "1"%{ endif }]',
    ),
  );
}

export const templates = collection(2);
