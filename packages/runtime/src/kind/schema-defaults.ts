import { isIP } from 'node:net';
import { isList, isRecord, type JsonRecord, valueAt } from '../object/json';
import { createValidator } from './validator';

type Format = (text: string) => boolean;

const like =
  (shape: RegExp): Format =>
  (text) =>
    shape.test(text);
const isDate: Format = (text) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && new Date(Date.parse(text) || 0).toISOString().startsWith(text);
const isTime = like(/^T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i);
const LABEL = '[a-z\\d]([a-z\\d-]{0,61}[a-z\\d])?';

/** The usual spellings of the formats that the server checks, by its names for them: without dashes. */
const FORMATS = new Map<string, Format>([
  ['date', isDate],
  ['datetime', (text) => isDate(text.slice(0, 10)) && isTime(text.slice(10))],
  ['duration', like(/^(0|(\d+(\.\d+)?(ns|us|ms|s|m|h))+|\d+[dw])$/)],
  ['byte', like(/^([a-z\d+/]{4})*([a-z\d+/]{4}|[a-z\d+/]{3}=|[a-z\d+/]{2}==)$/i)],
  ['uuid', like(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i)],
  ['email', like(/^[\w+-]+(\.[\w+-]+)*@[\w-]+(\.[\w-]+)*$/)],
  ['hostname', like(new RegExp(`^([a-z\\d]{1,63}|(${LABEL}\\.)+[a-z]{2,63})$`, 'i'))],
  [
    'uri',
    (text) => /^(\/|[a-z][a-z\d+.-]*:)([!-$&-~]|%[\da-f]{2})*$/i.test(text) && URL.canParse(text, 'a://b'),
  ],
  ['ipv4', (text) => isIP(text) === 4],
  ['ipv6', (text) => isIP(text) === 6 && !text.includes('%')],
  ['cidr', isCidr],
  ['mac', like(/^[\da-f]{2}(:[\da-f]{2}){5}$/i)],
  ['k8sshortname', like(new RegExp(`^${LABEL}$`))],
  ['k8slongname', like(new RegExp(`^(?!.{254})${LABEL}(\\.${LABEL})*$`))],
]);
/** The server checks these too. It ignores any other format. */
const RARE_FORMAT = /^(uuid[345]|isbn(10|13)?|creditcard|ssn|hexcolor|rgbcolor|bsonobjectid)$/;

function isCidr(text: string): boolean {
  const [, address = '', bits] = /^([^/%]+)\/(\d+)$/.exec(text) ?? [];
  return isIP(address) > 0 && Number(bits) <= (isIP(address) === 4 ? 32 : 128);
}

function failsWholeLimits(value: number, schema: JsonRecord): boolean {
  const whole = (keyword: string): number => Math.trunc(Number(schema[keyword]));
  return (
    Number.isInteger(value) &&
    ((schema.multipleOf !== undefined && value % whole('multipleOf') !== 0) ||
      (schema.exclusiveMinimum === true && value === whole('minimum')) ||
      (schema.exclusiveMaximum === true && value === whole('maximum')))
  );
}

/** What the server checks in a default beyond what a validator does: formats, and fields that it would prune. */
function strictProblems(value: unknown, schema: unknown, path: string): string[] {
  if (!isRecord(schema)) return [];
  const format = typeof schema.format === 'string' ? schema.format : '';
  const name = format.replaceAll('-', '');
  if (typeof value === 'string' && RARE_FORMAT.test(name))
    return [`${path} cannot be checked as ${format}; use a pattern`];
  const isMalformed =
    typeof value === 'string'
      ? FORMATS.get(name)?.(value) === false
      : typeof value === 'number' && format === 'int32' && (value | 0) !== value;
  if (isMalformed) return [`${path} is not in the format ${format}`];
  if (typeof value === 'number' && failsWholeLimits(value, schema))
    return [`${path} is whole, so the server holds it to limits without their fractions`];
  if (isList(value)) return value.flatMap((item, i) => strictProblems(item, schema.items, `${path}[${i}]`));
  if (!isRecord(value)) return [];
  const isEmbedded = schema['x-kubernetes-embedded-resource'] === true;
  if (isEmbedded && !(value.apiVersion && value.kind)) return [`${path} lacks apiVersion or kind`];
  return Object.entries(value).flatMap(([field, child]) => {
    const declared = valueAt(schema, 'properties', field) ?? schema.additionalProperties;
    const isKept =
      schema['x-kubernetes-preserve-unknown-fields'] === true ||
      (isEmbedded && ['apiVersion', 'kind', 'metadata'].includes(field));
    return declared || isKept
      ? strictProblems(child, declared, `${path}.${field}`)
      : [`${path}.${field} is not in the schema`];
  });
}

/** The server validates a default as it stands, without the defaults of its fields. */
export function problemOfDefault(schema: JsonRecord): string | undefined {
  if (schema.default === undefined) return undefined;
  const [invalid] = createValidator(schema)(schema.default);
  return invalid
    ? `its default is invalid: ${invalid}`
    : strictProblems(schema.default, schema, 'its default')[0];
}
