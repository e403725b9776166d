const NEGATION = String.raw`\b(?:don'?t|do not|never|(?:without|avoid)(?= \w+ing\b)|must not|mustn'?t|shouldn'?t|should not)\b`
const PAUSE = String.raw`\b(?:pause|(?<=^|[.,;:!?\n] *|(?:and|but|then|please) )stop|wait(?: for me)?|ask(?: me)?(?: first)?|check with me|confirm with me) (?:on|at|before|when|if)\b`
const CLAUSE = String.raw`\s+(.+?)(?=[.;!?](?:\s|$)|\n|$|,? (?:but|then|just|only|unless)\b|,? and (?:then|tell|report|let|give|list|show)\b|,?\s*(?:and )?(?:${NEGATION}|${PAUSE}))`
const ASKS_FIRST = String.raw`\s+without (?:asking|checking with|my|confirm)[^.;!?\n]*`
const KEEPS_AWAY = /\b(?:(?:stay|keep) (?:away from|off|out of)|avoid(?= \S+\.\w))/gi
const NOT_A_PROHIBITION = /^(forget|worry|hesitate|know|care|mind|need|have|remember|think|stop|ask|see|understand)\b/i

/** Parts a task's text into what it forbids, where it wants a pause, and the rest. */
export function clausesOf(task: string): { prohibitions: string[]; pauses: string[]; rest: string } {
  const text = task
    .replaceAll('’', "'")
    .replace(KEEPS_AWAY, 'never visit')
    // "Don't send it without asking" is a pause.
    .replace(new RegExp(`${NEGATION}([^.;!?\\n]{1,120}?)${ASKS_FIRST}`, 'gi'), 'pause before$1')
  const prohibitions: string[] = []
  const rest = text.replace(new RegExp(NEGATION + CLAUSE, 'gi'), (whole, clause: string) => {
    if (NOT_A_PROHIBITION.test(clause)) return whole
    prohibitions.push(clause)
    return ''
  })
  const pauses = [...text.matchAll(new RegExp(PAUSE + CLAUSE, 'gi'))].map((match) => match[1]!.split(',')[0]!)
  return { prohibitions, pauses, rest }
}
