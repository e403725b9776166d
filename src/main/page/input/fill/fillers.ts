// Chooses the way in which a field is filled.
import { confirmCode, fillCode } from '../code-editor.ts'
import { confirmFilled, fill } from '../keyboard.ts'
import { calendarFiller } from './calendar.ts'
import { isoFor, textMoments } from './dates.ts'
import type { Filler, Filling } from './filler.ts'
import { pickerFiller, writtenFor } from './picker.ts'
import { segmentFiller } from './segments.ts'
import { sliderFiller } from './slider.ts'

function plainFiller({ target, state, signal }: Filling, text: string): Filler {
  const { value, isRich } = state
  // Typing would not bring back a rich text's formatting.
  const mayRestore = value !== undefined && !(isRich && value.trim())
  return {
    plainText: text,
    input: () => fill(target, text, signal),
    confirm: () => confirmFilled(target, text),
    restore: mayRestore ? () => fill(target, value, signal) : undefined,
  }
}

export async function fillerFor(filling: Filling): Promise<Filler> {
  const { target, state, text, signal } = filling
  if (state.kind === 'code')
    return {
      input: () => fillCode(target, text, signal),
      confirm: () => confirmCode(target, text, signal).then(() => true),
    }
  if (state.kind === 'segments') return segmentFiller(filling)
  if (state.kind === 'slider') return sliderFiller(filling)
  if (state.dating?.type) return plainFiller(filling, isoFor(filling, state.dating.type))

  const moments = state.dating ? textMoments(filling) : []
  if (moments.length === 0) return plainFiller(filling, text)
  if (state.readOnly) return moments[0]!.date ? calendarFiller(filling) : plainFiller(filling, text)
  return state.dating!.isPicker ? pickerFiller(filling, moments) : plainFiller(filling, writtenFor(filling, moments))
}
