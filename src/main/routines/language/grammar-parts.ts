import type { ElementQuery } from '../../../shared/page/element-query.ts'
import { parseTarget } from '../../page/locate/phrases/phrase.ts'
import type { Wording } from '../../page/locate/phrases/quoting.ts'

export type Groups = Partial<Record<string, Wording>>

export function element(wording: Wording): ElementQuery {
  const target = parseTarget(wording.text)
  if ('problem' in target) throw new Error(target.problem)
  return target
}

export function list(wording: Wording): string[] {
  return wording.split(/,\s*(?:and\s)?|\sand\s/g).map(({ value }) => value)
}
