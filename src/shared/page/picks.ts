// What a page reports when the user points at something in it.

export interface PickedValue {
  kind: 'value'
  text: string
  point: { x: number; y: number }
  /** Set when the value is part of a record in a table or a list. */
  record?: { listId: number; text: string; header?: string }
}

export type Pick = PickedValue | { kind: 'list'; id: number } | { kind: 'cancelled' }
