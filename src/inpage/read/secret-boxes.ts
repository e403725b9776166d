import { holdsSecret, secretSpans } from '../../shared/secrets/find.ts'
import type { KnownSecret } from '../../shared/secrets/known.ts'
import { secretKind } from '../dom/controls/secrets.ts'
import { identify } from '../dom/identity.ts'
import { framePlacement, rectOf } from '../dom/layout/geometry.ts'
import { roots } from '../dom/tree.ts'
import type { Point, Rect } from '../types.ts'

export interface SecretBoxes {
  boxes: Rect[]
  /** The frames that may show more of them. */
  frames: (Point & { id: number; scale: number; box: Rect })[]
}

function showsSecret(field: HTMLInputElement | HTMLTextAreaElement, known: KnownSecret[]): boolean {
  if (!field.value || field.type === 'password') return false
  const label = field.labels?.[0]?.textContent ?? field.ariaLabel ?? ''
  return secretKind(field) !== undefined || holdsSecret(`${label} ${field.value}`, known)
}

/** The texts are searched as one, since a card number's groups often have an element each. */
function rangesIn(root: ParentNode, known: KnownSecret[]): Range[] {
  const pieces: { node: Text; start: number; end: number; indent: number }[] = []
  let whole = ''
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  while (walker.nextNode()) {
    const node = walker.currentNode as Text
    const text = node.data.trim()
    if (!text || node.parentElement?.matches('script,style')) continue
    pieces.push({ node, start: whole.length, end: whole.length + text.length, indent: node.data.search(/\S/) })
    whole += `${text} `
  }
  return secretSpans(whole, known).flatMap((span) =>
    pieces
      .filter(({ start, end }) => start < span.end && end > span.start)
      .map(({ node, start, end, indent }) => {
        const range = new Range()
        range.setStart(node, indent + Math.max(span.start, start) - start)
        range.setEnd(node, indent + Math.min(span.end, end) - start)
        return range
      }),
  )
}

/** Where this document shows a secret legibly, in a field or in its text. */
export function secretBoxes(known: KnownSecret[], isScreenOnly: boolean): SecretBoxes {
  const isPictured = ({ width, height, top, bottom }: DOMRect): boolean =>
    width > 0 && height > 0 && (!isScreenOnly || (bottom > 0 && top < innerHeight))
  const all = roots()
  const fields = all.flatMap((root) => [...root.querySelectorAll<HTMLInputElement>('input,textarea')])
  const holders = [
    ...fields.filter((field) => showsSecret(field, known)),
    ...all.flatMap((root) => rangesIn(root, known)),
  ]
  const frames = all.flatMap((root) => [...root.querySelectorAll('iframe,frame')])
  return {
    boxes: holders
      .flatMap((holder) => [...holder.getClientRects()].filter(isPictured))
      .map(({ left, top, right, bottom }) => ({ left, top, right, bottom })),
    frames: frames
      .filter((frame) => isPictured(frame.getBoundingClientRect()))
      .map((frame) => ({ id: identify(frame), ...framePlacement(frame), box: rectOf(frame) })),
  }
}
