// The blocks in which the lines of a search's walk began, kept until the search asks about its matches.
import type { Line } from '../types.ts'

let holders: Element[] = []

/** Gives those of the lines that have no holder yet the number of `block`. */
export function noteHolder(block: Element, lines: Line[], from: number): void {
  let number: number | undefined
  for (let at = from; at < lines.length; at++) lines[at]!.holder ??= number ??= holders.push(block) - 1
}

export function takeHolders(): Element[] {
  const taken = holders
  holders = []
  return taken
}
