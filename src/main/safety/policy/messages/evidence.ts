import type { Gesture } from '../gesture.ts'
import type { Sign } from './signs/sign.ts'

/** What was going on in the document when it sent a message. */
export interface Circumstances {
  /** The least harmless gesture that the message may come from. There is none when the page is idle or being left. */
  gesture: Gesture | undefined
  /** Every input to the document so far has only looked. */
  hasOnlyLooked: boolean
  /** The message holds text that was typed into a field other than a search box. */
  carriesTypedText: boolean
  /** It sends a form, or posts to the clicked link's own address, so that a link is a command in disguise. */
  posts: boolean
  /** The agent followed a link or gave an address, and used no other control. */
  isByAddress: boolean
  /** A command's question was put off until its message, and has not been asked. */
  isUnasked?: boolean
}

/** A read needs evidence: a message that is proof by itself, or a gesture and a message that agree. */
export function isHarmless(sign: Sign, circumstances: Circumstances): boolean {
  const { gesture, hasOnlyLooked, carriesTypedText, posts, isByAddress, isUnasked = false } = circumstances
  const isPagesIdea = gesture === undefined && hasOnlyLooked
  switch (sign.says) {
    case 'proven_read':
    case 'sign_in':
      return true
    case 'named_read':
      return !isUnasked || gesture !== 'changes'
    case 'named_view':
      return gesture !== 'changes'
    case 'upkeep':
      return gesture !== 'changes' || (isUnasked && sign.isOutright === true)
    case 'maybe_upkeep':
      // An autosave would carry off what the command did within the page.
      return gesture !== 'changes' && gesture !== 'unknown' && !isUnasked
    case 'nothing':
      return isPagesIdea || gesture === 'searches' || (gesture === 'looks' && !carriesTypedText && !posts)
    case 'token':
      return gesture === 'searches' || (gesture === 'looks' && !isByAddress)
    case 'change':
      return false
  }
}
