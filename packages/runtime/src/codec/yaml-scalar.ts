import type { Scalar } from 'yaml';

type ScalarValue = string | number | boolean | null;

const NULL = /^(|~|null|Null|NULL)$/;
const TRUE = /^(y|Y|yes|Yes|YES|on|On|ON|true|True|TRUE)$/;
const FALSE = /^(n|N|no|No|NO|off|Off|OFF|false|False|FALSE)$/;
const NOT_FINITE = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;
const IN_ANOTHER_BASE = /^([-+]?)(0x[\da-f]+|0o[0-7]+|0b[01]+|0[0-7]+)$/i;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
const TYPE_TAG = /^tag:yaml\.org,2002:(null|bool|int|float)$/;

function numberIn(source: string): number | undefined {
  // An underscore may stand anywhere in a number, but after a leading dot only between digits.
  if (!/^[-+.\d]/.test(source) || (source.startsWith('.') && /\D_|_(\D|$)/.test(source))) return undefined;
  const text = source.replaceAll('_', '');
  const [, sign, digits] = IN_ANOTHER_BASE.exec(text) ?? [];
  const size = Number(digits?.replace(/^0(?=\d)/, '0o'));
  if (size < 2 ** 64) return sign === '-' ? 0 - size : size;
  return DECIMAL.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** What kubectl makes of text without quotes: `yes` is true and `0644` octal, but `1:30` and dates stay text. */
export function plainValue(source: string): ScalarValue {
  if (NULL.test(source)) return null;
  if (TRUE.test(source)) return true;
  if (FALSE.test(source)) return false;
  return NOT_FINITE.test(source) ? NaN : (numberIn(source) ?? source);
}

/** `.inf` and `.nan`, which JSON lacks, give NaN. */
export function scalarValue({ source = '', type, tag }: Scalar): ScalarValue {
  if (tag === 'tag:yaml.org,2002:binary') return Buffer.from(source, 'base64').toString();
  return (tag ? TYPE_TAG.test(tag) : type === 'PLAIN') ? plainValue(source) : source;
}
