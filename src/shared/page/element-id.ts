// An id names one element for good, so an action or an approval can never pass to another. An element that a page has
// drawn again gets an id that leads back to the first one's, and that is what a ref follows.

const REDRAWN = 2 ** 32

export function redrawnId(id: number): number {
  return id + REDRAWN
}

export function firstIdOf(id: number): number {
  return id % REDRAWN
}
