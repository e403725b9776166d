import { parseTarget, type TargetPhrase, type Wording } from '../../page/locate/phrases/phrase.ts'

export type Groups = Partial<Record<string, Wording>>

export function element(wording: Wording): TargetPhrase {
  const target = parseTarget(wording.text)
  if ('problem' in target) throw new Error(target.problem)
  return target
}

export function list(wording: Wording): string[] {
  return wording.split(/,\s*(?:and\s)?|\sand\s/g).map(({ value }) => value)
}
