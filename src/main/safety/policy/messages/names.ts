// What programmers call things. These names are English on any site, and none of them decides anything alone.
import { plainWords } from '../../../../shared/text/words.ts'

const oneOf = (words: string): RegExp => new RegExp(`^(${words.trim().split(/\s+/).join('|')})$`)

/** Verbs that mean nothing but reading. */
export const READ_VERB = oneOf(`get fetch search msearch find lookup load query suggest suggestions autocomplete
  typeahead browse history poll refresh ping pong heartbeat keepalive`)
/** These read when they name an operation. In a path they may be a thing that is changed, as a shopping list is. */
export const VIEW_VERB = oneOf(`list read show view info count counts page paginate filter sort preview render
  validate export download`)
/** Verbs that no page is named for, so a link with one and an id does the deed. */
export const INSTANT_VERB = oneOf(`delete del remove destroy erase purge revoke unsubscribe cancel approve unapprove
  reject decline activate deactivate enable disable toggle ban unban publish unpublish promote demote restore upvote
  downvote unfollow`)
/** With the instant ones, the verbs that speak against a read. */
export const CHANGE_VERB = oneOf(`update set save store insert put patch mark move copy rename upload import mutation
  send submit pay charge void refund reset clear trash untrash spam archive unarchive assign merge close reopen
  accept confirm grant invite execute exec run start stop restart flag star like follow vote`)
/** A change of this name needs more to be said, so a GET with no token only opens its dialog. */
export const DIALOG_VERB = oneOf('import upload copy rename move merge assign invite start store')
/** In a GET these open a form. */
export const FORM_VERB = oneOf('add new create edit change compose reply')

const ANTI_FORGERY =
  /^_*(\w*[cx]srf\w*|\w+nonce|authenticity_token|requestverificationtoken|sesskey|form_?(key|hash|token))$|^_token$/i
const VIEW_FIELD =
  /^(q|query|search|term|keywords?|text query|(filter|sort).*|order by|dir|direction|page|page (size|number|index)|per page|offset|limit|start|length|draw|cursor|after|before|first|from|size|(start|end) row)$/

export function isAntiForgery(name: string): boolean {
  return ANTI_FORGERY.test(name)
}

/** A field that a framework adds, and that means nothing to a person. */
export function isPlumbing(name: string): boolean {
  return isAntiForgery(name) || /^(__(viewstate\w*|eventvalidation|\w{1,3})|utf8)$/i.test(name)
}

export function isViewField(name: string): boolean {
  return VIEW_FIELD.test(plainWords(name.split(/[.[]/, 1)[0]!))
}

/** The words of a name's last part, which holds its verb: `users.list`, `UserService/GetUser`, `delete.php`. */
export function wordsOfName(name: string): string[] {
  const parts = name.replace(/\.(php|aspx?|jsp|cgi|json|do|action)$/i, '').split(/[./$]/)
  return plainWords(parts.findLast((part) => /\p{L}/u.test(part)) ?? '').split(' ')
}
