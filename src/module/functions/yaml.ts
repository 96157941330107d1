import { isMap, isScalar, parseDocument, visit, type Pair, type Scalar } from 'yaml';

/** The plain scalars that YAML's versions read differently: `yes`, `010`, `1_000`, `12:30`, a date. */
const DISPUTED =
  /^(?:y|n|yes|no|on|off|[-+]?(?:0\w+|\.inf|\.nan|\d[\d.]*[_:][\d_:.]*)|\d{4}-\d\d?-\d\d?(?:[Tt ].*)?)$/i;

const isDisputed = (node: Scalar): boolean => node.type === 'PLAIN' && DISPUTED.test(node.source ?? '');

/** Terraform makes a string of the key's value, so `1.0` becomes "1". */
const isClearKey = ({ key }: Pair): boolean =>
  isScalar(key) && !isDisputed(key) && (typeof key.value !== 'number' || String(key.value) === key.source);

/** As `yamldecode()`, as far as it agrees with YAML 1.2. */
export function decode(text: string): unknown {
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), { merge: true, uniqueKeys: false, prettyErrors: false });
  let isClear = !document.errors.length && !document.warnings.length;
  visit(document, {
    Node(role, node) {
      // In Terraform, a merge also replaces the keys before it.
      const mergesLate = isMap(node) && node.items.some(({ key }, i) => i && isScalar(key) && key.source === '<<');
      isClear &&= !node.tag && !mergesLate && (!isMap(node) || node.items.every(isClearKey));
      if (role !== 'key' && isScalar(node) && isDisputed(node)) node.value = undefined;
    },
  });
  return isClear && document.contents ? document.toJS() : undefined;
}
