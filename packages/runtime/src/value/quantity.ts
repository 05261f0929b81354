type Notation = 'binary' | 'decimal' | 'exponent';

const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const NANO = 10n ** 9n;
/** These keep a hostile value such as `1e999999999` from costing time and memory. */
const MAX_LENGTH = 128;
const MAX_EXPONENT = 100;

/** An exact Kubernetes quantity, such as `500m` or `1.5Gi`. Like the server, it rounds up to a billionth. */
export class Quantity {
  private constructor(
    private readonly nanos: bigint,
    private readonly notation: Notation,
  ) {}

  /** Throws a RangeError when the text is no quantity. */
  static parse(value: string | number): Quantity {
    const quantity = Quantity.tryParse(value);
    if (quantity) return quantity;
    throw new RangeError(
      `invalid quantity ${JSON.stringify(value)}: expected a number with an optional suffix, as in "500m" or "1.5Gi"`,
    );
  }

  static tryParse(value: string | number): Quantity | undefined {
    const text = String(value);
    const match = text.length <= MAX_LENGTH ? SYNTAX.exec(text) : null;
    if (!match) return undefined;
    const [, sign, whole = '', fraction = '', binary, decimal = '', exponent] = match;
    const power = exponent ? Number(exponent) : 3 * DECIMAL_SUFFIXES.indexOf(decimal) - 9;
    if (whole + fraction === '' || Math.abs(power) > MAX_EXPONENT) return undefined;

    const digits = BigInt(whole + fraction) * 1024n ** BigInt(BINARY_SUFFIXES.indexOf(binary ?? ''));
    const shift = power + 9 - fraction.length;
    const scale = 10n ** BigInt(Math.abs(shift));
    const nanos = shift >= 0 ? digits * scale : (digits + scale - 1n) / scale;
    const notation = binary ? 'binary' : exponent ? 'exponent' : 'decimal';
    return new Quantity(sign === '-' ? -nanos : nanos, notation);
  }

  /** Negative, zero or positive as this is less than, equal to or greater than `other`. */
  compare(other: Quantity): number {
    return this.nanos === other.nanos ? 0 : this.nanos < other.nanos ? -1 : 1;
  }

  /** The sum, in this quantity's notation unless this is zero. */
  add(other: Quantity): Quantity {
    return new Quantity(this.nanos + other.nanos, this.isZero() ? other.notation : this.notation);
  }

  isZero(): boolean {
    return this.nanos === 0n;
  }

  /** The nearest float, for ratios and display. Use `compare` to decide anything exact. */
  toNumber(): number {
    return Number(`${this.nanos.toString()}e-9`);
  }

  /** The canonical text, as the API server would return it: `1.5Gi` becomes `1536Mi`. */
  toString(): string {
    if (this.isZero()) return '0';
    const units = this.nanos / NANO;
    if (this.notation === 'binary' && this.nanos % NANO === 0n && (units >= 1024n || units <= -1024n)) {
      const [amount, steps] = reduce(units, 1024n, BINARY_SUFFIXES.length - 1);
      return amount + (BINARY_SUFFIXES[steps] ?? '');
    }
    if (this.notation === 'exponent') {
      const [amount, steps] = reduce(this.nanos, 1000n, Infinity);
      return steps === 3 ? amount : `${amount}e${3 * steps - 9}`;
    }
    const [amount, steps] = reduce(this.nanos, 1000n, DECIMAL_SUFFIXES.length - 1);
    return amount + (DECIMAL_SUFFIXES[steps] ?? '');
  }

  toJSON(): string {
    return this.toString();
  }
}

/** Divides by `base` for as long as that is exact. */
function reduce(value: bigint, base: bigint, maxSteps: number): [amount: string, steps: number] {
  let amount = value;
  let steps = 0;
  for (; steps < maxSteps && amount % base === 0n; steps++) amount /= base;
  return [amount.toString(), steps];
}
