import { isMap, isScalar, parseDocument, visit, type Pair, type Scalar } from 'yaml';

/** The plain scalars that YAML's versions read differently: `010`, `1_000`, `12:30`, a date. */
const DISPUTED = /^(?:[-+]?(?:0\w+|\.inf|\.nan|\d[\d.]*[_:][\d_:.]*)|\d{4}-\d\d?-\d\d?(?:[Tt ].*)?)$/i;

/** YAML 1.1's other bools, which Terraform reads as such. */
const BOOL = /^(?:([yY]|[yY]es|YES|[oO]n|ON)|[nN]|[nN]o|NO|[oO]ff|OFF)$/;

const boolIn = (node: Scalar): RegExpExecArray | null => (node.type === 'PLAIN' ? BOOL.exec(node.source ?? '') : null);

const isDisputed = (node: Scalar): boolean => node.type === 'PLAIN' && DISPUTED.test(node.source ?? '');

/** Terraform makes a string of the key's value, so `1.0` becomes "1". */
const isClearKey = ({ key }: Pair): boolean =>
  isScalar(key) &&
  !isDisputed(key) &&
  !boolIn(key) &&
  (typeof key.value !== 'number' || String(key.value) === key.source);

/** As `yamldecode()`, as far as it agrees with YAML 1.2. */
export function decode(text: string): unknown {
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), { merge: true, uniqueKeys: false, prettyErrors: false });
  let isClear = !document.errors.length && !document.warnings.length;
  visit(document, {
    Node(role, node) {
      // In Terraform, a merge also replaces the keys before it.
      const mergesLate = isMap(node) && node.items.some(({ key }, i) => i && isScalar(key) && key.source === '<<');
      isClear &&= !node.tag && !mergesLate && (!isMap(node) || node.items.every(isClearKey));
      if (role === 'key' || !isScalar(node)) return;
      const bool = boolIn(node);
      if (bool || isDisputed(node)) node.value = bool ? !!bool[1] : undefined;
    },
  });
  return isClear && document.contents ? document.toJS() : undefined;
}
