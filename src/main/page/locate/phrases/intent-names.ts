import { INTENT_NAMES, type IntentName } from '../../../../shared/page/element-query.ts'

/** The intents that name a field, and take a text. */
export const FIELD_INTENTS: IntentName[] = ['search_field', 'fill_email', 'fill_password', 'fill_username']

const SAYINGS: Partial<Record<IntentName, RegExp>> = {
  submit_form: /^(submit( form)?|send form)$/,
  close_dialog: /^close (dialog|modal|pop ?up)$/,
  dismiss: /^dismiss (banner|notice|message|alert|notification|dialog|modal|pop ?up)$/,
  next_step: /^go to next step$/,
  auth_action: /^(sign|log) ?in$/,
  accept_cookies: /^(accept|allow)( all)? cookies$/,
  reject_cookies: /^(reject|decline|refuse|deny)( all)? cookies$/,
  main_content: /^read main content$/,
  pagination_next: /^(go to )?next page$/,
  pagination_prev: /^(go to )?prev(ious)? page$/,
}

/** Reads `accept_cookies`, and the same in plain words: "Accept the cookies". */
export function intentNamed(text: string): IntentName | undefined {
  const words = text
    .toLowerCase()
    .split(/[\s_-]+/)
    .filter((word) => word !== 'the')
  return INTENT_NAMES.find((name) => name === words.join('_') || SAYINGS[name]?.test(words.join(' ')))
}
