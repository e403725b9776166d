import { onMutations } from '../watch/mutations.ts'
import type { WalkResult } from '../types.ts'

interface Kept {
  options: string
  result: WalkResult
  /** Fields and panels, whose values and scroll positions change with no mutation, style change or layout. */
  unannounced: Element[]
  state: string
}

let kept: Kept | undefined

export function forgetReading(): void {
  kept = undefined
}

export function hasKeptReading(): boolean {
  return kept !== undefined
}

onMutations(forgetReading)

function stateOf(elements: Element[]): string {
  const states = elements.map((element) => {
    const { scrollTop, scrollLeft, value, checked, indeterminate, validationMessage } = element as HTMLInputElement
    const chosen = element instanceof HTMLSelectElement && [...element.selectedOptions].map(({ index }) => index)
    return [scrollTop, scrollLeft, value, checked, indeterminate, validationMessage, chosen]
  })
  // The compositor runs a fade or a slide with no style pass.
  const animations = document.getAnimations().map(({ currentTime }) => currentTime)
  return JSON.stringify([location.href, scrollX, scrollY, states, animations])
}

export function keepReading(options: string, result: WalkResult, unannounced: Element[]): void {
  kept = { options, result, unannounced, state: stateOf(unannounced) }
}

/** The last result, if nothing that a script can see has changed. The main process checks style, layout and listeners. */
export function keptReading(options: string): WalkResult | undefined {
  return kept?.options === options && kept.state === stateOf(kept.unannounced) ? kept.result : undefined
}

/** Brings style and layout up to date, and has the browser send its counts of both as a metrics event. */
export function reportCounts(title: string): void {
  document.documentElement?.getBoundingClientRect()
  console.timeStamp(title)
}
