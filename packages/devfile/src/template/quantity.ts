import { Quantity } from '@evenkeel/runtime';

export function parseQuantity(text: string | number): Quantity {
  const quantity = Quantity.tryParse(text);
  if (quantity) return quantity;
  throw new Error(
    `quantities are a number with an optional suffix, such as 500m or 1.5Gi; got ${JSON.stringify(text)}`,
  );
}
