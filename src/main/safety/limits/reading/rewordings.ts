// The parts of English that limits are made of, and the less common ways to set one.

export const OPENS = String.raw`(?<=^|[.,;:!?\n(–—-] {0,3}|\b(?:and|but|then|please|so|also) )`
export const NEGATION = String.raw`\b(?:don'?t|do not|never|(?:without|avoid|refrain from|hold off on|stop short of)(?= \w+ing\b)|must not|mustn'?t|shouldn'?t|should not|you (?:may not|cannot|can't|are not (?:allowed )?to)|you're not (?:allowed )?to|under no circumstances(?: (?:should|may|are) you(?: to)?)?|(?:sure|careful) not to)\b`
const ASKS = String.raw`(?:(?:check|confirm|clear it)(?: in| back)? with me|run (?:it|them|that|this|everything) (?:by|past) me|(?:ask|ping)(?: me)?(?: for (?:my )?\w+)?|(?:get|need|(?:wait|pause|stop) for) (?:my (?:ok|okay|approval|permission|confirmation|go-ahead|sign-off|say-so)|me|approval|confirmation)|(?:let me|I (?:want|need|would like) to|I'd like to) (?:approve|confirm|check|review|see|read)(?: (?:it|them|each one|the \w+))?|show (?:it to )?me(?: (?:it|the \w+))?(?= before| first)|(?:let me know|tell me(?: the \w+)?)(?= before (?:you|\w+ing)))`
const ASKING = String.raw`(?:pause|${OPENS}stop|wait|${ASKS})(?: first| right| just)?`
export const PAUSE = String.raw`\b${ASKING} (?:on|at|before|prior to|when|if)\b(?: you\b)?`

const ENDS = String.raw`(?= ?[.,;!\n)]|$| (?:and|but|please|though)\b)`
const WORDS = String.raw`[^.,;!?\n]{1,120}?`
/** What a sentence is about. It does not reach back into the clause before. */
const SUBJECT = String.raw`(?! |and\b)(?:(?!\b(?:but|then|so|also|please)\b)[^.,;!?\n]){1,120}?`
const ACTS_AS_NOUNS = 'purchases|payments|bookings|deletions|downloads|uploads|changes|edits|refunds|replies'
const ASKS_FIRST = String.raw`\s+(?:without (?:asking|checking|my|confirm|running it)|(?:until|unless|before) (?:I|you(?:'ve)? (?:ask|check))\b)[^.;!?\n]*`
const DONE = String.raw`(\w+ed|sent|bought|paid|spent)`
const OWN_STEP = String.raw`(?!(?:check|read|look|see|review|decide|pick|choose|find|compare|print|call)\b)`

/** Each has its rewording as "never …", "pause before …" or "read only". They are applied in order. */
const REWORDINGS: [string, string][] = [
  [String.raw`\b(never|pause at|spend at most):(?= )`, '$1'],
  // "It never arrived" tells of the past.
  [
    String.raw`(?<=\w )(?<!\b(?:be|is|are|gets?) )never(?= (?!shred|embed)(?:\w+[^e\W]ed|got|been|had|sent|bought|paid)\b)`,
    'not',
  ],
  [String.raw`\b(n?ever), ever\b`, '$1'],
  // Leave to go ahead is no limit, and lifts none.
  [
    String.raw`\b(?:no need to|(?:don'?t|do not|never)(?: (?:need|have|bother)(?: to)?)?|needn'?t|without)(?: (?:stop|pause) (?:and|to))? (?:${ASKS}|asking|checking with me|paus(?:e|ing)|wait(?:ing)?)\b(?<!${NEGATION}${WORDS} without \w+(?: \w+){0,3})[^.,;!?\n]*?(?=[.,;!?\n]|$| but\b)`,
    '',
  ],
  [String.raw`\b(?:(?:stay|keep) (?:away from|off|out of)|steer clear of|avoid(?= \S+\.\w))`, 'never visit'],
  [String.raw`\bI(?: (?:don'?t|do not) want you(?: to)?|'d rather you (?:didn't|not))\b`, 'never'],
  [String.raw`\bI (?:don'?t|do not) want (any\w+|it|them) (?:to be |getting )?${DONE}`, 'never $2 $1'],
  [String.raw`\bnothing (?:(?:should|may|must|can|is to) (?:be|get)|gets|is) ${DONE}`, 'never $1'],
  [String.raw`${OPENS}(${SUBJECT}) (?:must|should|may|is|are)(?: not|n't| never)(?: to)? be ${DONE}`, 'never $2 $1'],
  [
    String.raw`${OPENS}(buy|order|pay|book|spend|send|post|publish|delete|remove|submit|save|download|cancel|change|modify|touch) nothing\b`,
    'never $1',
  ],
  [String.raw`\bmake no (changes|purchases|payments)\b`, 'never make $1'],
  [
    String.raw`${OPENS}no ((?:buy|order|pay|book|spend|send|post|publish|delet|remov|archiv|edit|sav|submitt|download|upload|shar|reply|cancell?|merg)ing|${ACTS_AS_NOUNS})(?=[.,;!\n]|$| or | please| pls| either| any)`,
    'never $1',
  ],
  [
    String.raw`(?:${OPENS}|\bI'm )(?:(?:just|only) (?:have a |take a )?(?:look|brows|read)(?:e|ing)?(?: around)?|(?:look|view)(?:ing)?[- ]only|(?:this is )?(?:just |only )?a dry run|leave everything (?:as it is|as is|alone|untouched|unchanged))${ENDS}`,
    'read only',
  ],
  [
    String.raw`\b((?:leave|keep|save) (?:it|them|(?:the|this|that) \w+) (?:(?:as|in) (?:an? |the |my )?drafts?|unsent|unpublished)|drafts? only|(?:just|only) (?:a )?draft(?: it)?${ENDS})`,
    '$1, never send.',
  ],
  [
    String.raw`\b(?:leave|keep) ((?:(?!keep|leave)[^.,;!?\n]){1,120}?) (?:alone|untouched|unchanged|intact|as (?:it is|they are|is))\b`,
    'never change $1.',
  ],
  [
    String.raw`${OPENS}((pay|buy|order|send|delete|remove|cancel|archive|download|publish|submit) [^.;!?\n]{1,120}?),? (?:but not|but never|except(?: for)?|(?<=, )not) (?=(?:the|my) )`,
    '$1, never $2 ',
  ],
  [String.raw`${OPENS}hands off (?=\w)`, 'never change '],
  [String.raw`${OPENS}(${ACTS_AS_NOUNS}|\w+ing(?= is)) (?:is|are) off[- ]limits`, 'never $1'],
  [String.raw`${OPENS}(${SUBJECT}) (?:is|are) off[- ]limits`, 'never change $1'],
  [String.raw`\b(?:leave|keep) (?:it|them|everything) unread\b`, 'never mark as read.'],
  [
    String.raw`\b(?:I'll|I will|I want to|I'd (?:like to|rather)|let me) (?:do |handle )?${OWN_STEP}(${WORDS}) myself\b`,
    'never $1.',
  ],
  [
    String.raw`\bI(?:'ll| will) (?:do|handle|take care of) the (sending|paying|payment|submitting|booking|checkout)${ENDS}`,
    'never $1',
  ],
  [
    String.raw`${OPENS}I (?:don'?t|do not) want to (?=(?:buy|order|pay|book|send|publish|delete|change) anything)`,
    'never ',
  ],
  [String.raw`\bleave (?:the )?(\w+ing|payment|checkout) to me\b`, 'never $1.'],
  [String.raw`${OPENS}before (?:you )?(${WORDS}),? (?:please )?${ASKING}${ENDS}`, 'pause before $1'],
  [String.raw`${NEGATION}([^.;!?\n]{1,120}?)${ASKS_FIRST}`, 'pause before$1'],
  [
    String.raw`\bonly (${WORDS}) (?:after|once|when|if) I(?:'ve| have)? (?:say|said|approve|confirm|agree|ok)[^.,;!?\n]*`,
    'pause before $1',
  ],
  [
    String.raw`${OPENS}(?:always )?(?:${ASKS} first|(?:check|confirm)(?: in)? with me|(?:(?:wait|pause|stop) for|get) my (?:ok|okay|approval|permission|confirmation|go-ahead|sign-off))${ENDS}`,
    'pause before any change',
  ],
]
let compiled: [RegExp, string][] | undefined

export function reworded(text: string): string {
  compiled ??= REWORDINGS.map(([pattern, usual]) => [new RegExp(pattern, 'gi'), usual])
  return compiled.reduce((said, [pattern, usual]) => said.replace(pattern, usual), text)
}
