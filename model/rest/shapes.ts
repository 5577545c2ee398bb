import { z } from 'zod';

export const timeSchema = z.string().meta({ format: 'date-time' });

export const findingSchema = z.object({
  path: z.string().describe('The field, such as `spec.size`; empty for the whole body.'),
  message: z.string(),
  line: z.int().optional().describe('Its line in the body, where that is known.'),
});

export const objectRefSchema = z.object({ namespace: z.string(), name: z.string() });

export function listOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item) });
}

export function pageOf<Item extends z.ZodType>(item: Item) {
  return listOf(item).extend({
    continue: z.string().optional().describe('Pass it as `?continue=` to get the next page.'),
  });
}

export type ApiFinding = z.infer<typeof findingSchema>;

export interface List<Item> {
  items: Item[];
  continue?: string;
}
