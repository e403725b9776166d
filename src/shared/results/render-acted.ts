// Writes the first line of an action's result: what was done, and whether anything changed.
import { clip, count } from '../text/strings.ts'
import { quoted } from './inert.ts'
import type { Acted, Direction, ItemOf } from './items.ts'

export const UNCHANGED: Record<ItemOf<'unchanged'>['code'], string> = {
  nothing: 'Nothing changed.',
  unseen: 'No text or control on screen changed, but something else did, such as a style or a position.',
  drawn: 'No text or control changed. What is drawn may have: use screenshot.',
  selection: 'Only the selection of text changed.',
  restless: 'Only what keeps changing by itself changed:',
  focused: 'It has the focus.',
  use_select: 'Use select to choose an option.',
}
const ENDS: Record<Direction, string> = {
  down: 'bottom',
  up: 'top',
  left: 'left end',
  right: 'right end',
  top: 'top',
  bottom: 'bottom',
}

export function renderActed(act: Acted): string {
  switch (act.verb) {
    case 'clicked':
      return `Clicked ${act.target}${act.wasReplaced ? ', which the page then replaced' : ''}.`
    case 'filled':
      return act.wasReplaced ? `Typed into ${act.target}, which the page then replaced.` : `Filled ${act.target}.`
    case 'clicked_repeatedly':
      return `Clicked ${act.target} ${count(act.clicks, 'time')}${act.clicks < act.times ? `, of ${act.times}` : ''}.`
    case 'held':
      return `Held ${act.target} for ${act.ms} ms.`
    case 'sized':
      return `The viewport is ${act.width}×${act.height}.`
    case 'hovered':
      return `Hovering over ${act.target}.`
    case 'revealed':
      return `Scrolled ${act.target} into view.`
    case 'checked':
      if (act.wasAlready) return `${act.target} is already ${act.checked ? 'checked' : 'unchecked'}.`
      return `${act.checked ? 'Checked' : 'Unchecked'} ${act.target}.`
    case 'dragged':
      if (act.unseen && !act.moved) return `Dragged ${act.target} to ${act.to}. ${UNCHANGED[act.unseen]}`
      return `Dragged ${act.target} to ${act.to}. ${act.moved ? 'It moved.' : act.pageChanged ? 'The page changed:' : 'Nothing moved.'}`
    case 'typed':
      return act.target ? `Typed into ${act.target}.` : 'Typed.'
    case 'opened_submenu':
      return `${quoted(clip(act.option, 80))} opened a submenu in ${act.target}, and nothing is chosen yet. Select one of its options.`
    case 'selected':
      if (act.wasAlready) return `${quoted(clip(act.option, 80))} is already selected in ${act.target}.`
      if (act.dropped)
        return `Selected ${quoted(clip(act.option, 80))} in ${act.target}, in place of ${quoted(clip(act.dropped.join(', '), 80))}. To keep a choice, name it too.`
      return `${act.isShown ? 'Selected' : 'Chose'} ${quoted(clip(act.option, 80))} in ${act.target}.`
    case 'pressed':
      return `Pressed ${act.key}${act.times > 1 ? ` ${act.times} times` : ''}.${act.focus ? ` The focus is on @${act.focus}.` : ''}`
    case 'uploaded':
      return `${act.wasDropped ? 'Dropped' : 'Attached'} ${count(act.files, 'file')} ${act.wasDropped ? 'on' : 'through'} ${act.target}.`
    case 'scrolled':
      if (act.pixels > 0)
        return `Scrolled ${act.pixels} px${act.atEnd ? `, and reached the ${ENDS[act.direction]}` : ` ${act.direction}`}.`
      return act.byWheel
        ? `Turned the wheel ${act.direction}.`
        : `Did not scroll: already at the ${ENDS[act.direction]}.`
    case 'answered_dialog':
      return act.accepted ? 'Accepted.' : 'Dismissed.'
    case 'answered_leaving':
      return act.accepted ? 'The page may now be left. Repeat the action that left it.' : 'Staying on the page.'
    case 'took_screenshot':
      return act.cutAtPixels ? `Screenshot of the first ${act.cutAtPixels} px of a longer page.` : 'Screenshot taken.'
    case 'waited':
      return 'The wait is over.'
    case 'raised_dialog':
      return 'A dialog opened.'
    case 'unobserved':
      return `The input was sent, but its effect could not be read: ${quoted(clip(act.cause, 120))}. Take a snapshot before you repeat it.`
    case 'closed_page':
      return 'Done.'
  }
}
