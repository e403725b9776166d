import { standInFor } from '../dom/controls/stand-ins.ts'
import { isControl } from '../../shared/results/lines.ts'
import { clip, squash } from '../../shared/text/strings.ts'
import type { Candidate, CandidateQuery, Gathering } from '../../shared/page/candidates.ts'
import { headerText, isTableRow, TABLES } from '../dom/tables.ts'
import { hrefOf, looksGenerated } from '../read/elements/describe.ts'
import { headingReader } from './headings.ts'
import { countHosts } from '../dom/hosts.ts'
import { elementOf, identify } from '../dom/identity.ts'
import { labelsOf } from '../dom/controls/labels.ts'
import { findLayers, type Layers } from '../read/layers.ts'
import { plainText } from '../read/lines.ts'
import { lineReader, type LineReader } from '../read/reading.ts'
import { besideOtherRecords } from '../read/tables/drawn-records.ts'
import { isTextField } from '../dom/controls/roles.ts'
import { KnownRows } from '../dom/rows.ts'
import { remembering, settingReader } from './settings.ts'
import { listControls, markOf, shortlist } from './shortlist.ts'
import { blockMark, piecesOf, FIELDS, groupLabel, looseLabel, pathOf, recordOf } from './surroundings.ts'
import { positionedElements } from '../read/survey.ts'
import { contains } from '../dom/tree.ts'
import type { Control } from '../types.ts'

const NEIGHBOURS = 3
const FARTHEST_NEIGHBOUR = 40

/** The control as a snapshot would show it, if a snapshot would. */
function controlOf(element: Element, read: LineReader, takesText?: boolean): Control | undefined {
  const lines = read(standInFor(element) ?? element)
  const control = lines.flatMap(({ parts }) => parts.filter(isControl)).find(({ id }) => elementOf(id) === element)
  if (control) return control
  if (element instanceof HTMLSelectElement && element.nextElementSibling?.checkVisibility()) {
    // A widget draws it, and `select` works on the hidden original.
    const name = squash(labelsOf(element)[0]?.textContent)
    const isDrawnByWidget = element.nextElementSibling.matches('[class*=select],[class*=chosen],[class*=dropdown]')
    if (isDrawnByWidget) return { id: identify(element), role: 'select', name }
  }
  const name = takesText && plainText(lines)
  return name ? { id: identify(element), role: 'text', name } : undefined
}

function keysOf(element: Element): string[] {
  return ['id', 'name', 'data-testid'].flatMap((attribute) => {
    const key = element.getAttribute(attribute)
    const isChoice = key && attribute === 'name' && element.matches('[type=radio],[type=checkbox],button[value]')
    const value = isChoice ? `=${element.getAttribute('value') ?? ''}` : ''
    return key && !looksGenerated(key) ? `${attribute}=${key}${value}` : []
  })
}

function neighbours(controls: Element[], position: number, step: 1 | -1, markAt: typeof markOf): string[] {
  const marks: string[] = []
  for (let distance = 1; marks.length < NEIGHBOURS && distance < FARTHEST_NEIGHBOUR; distance++) {
    const other = controls[position + distance * step]
    if (!other) return [...marks, 'end']
    if (other.checkVisibility()) marks.push(markAt(other))
  }
  return marks
}

function elementNamed(only: number | string): Element | null {
  if (typeof only === 'number') return elementOf(only)
  try {
    return document.querySelector(only)
  } catch {
    return null
  }
}

export function hasDialog(): boolean {
  return findLayers(positionedElements()).covers
}

function layerOf({ modal, covers }: Layers, element: Element): Candidate['layer'] {
  return modal.some((each) => contains(each, element)) ? 'dialog' : covers ? 'covered' : undefined
}

/**
 * Gives a function that describes an element, if it is a control that is shown. It is valid until the page next runs.
 * `controls` are all those of the page, among which the element has `position`.
 */
export function candidateReader(
  query: CandidateQuery,
  controls: Element[] = [],
  known = new KnownRows(),
  layers = findLayers(positionedElements()),
): (element: Element, position?: number) => Candidate | undefined {
  const [read, headingsOf] = [lineReader({ cells: true }), headingReader()]
  const [markAt, columnsOf] = [remembering(markOf), remembering(headerText)]
  const settingOf = query.settings ? settingReader(layers.modal, known) : undefined
  let holders: Map<string, string[]> | undefined
  const isShared = (key: string): boolean =>
    ((holders ??= Map.groupBy(controls.flatMap(keysOf), (each) => each)).get(key)?.length ?? 0) > 1

  return (element, position = 0) => {
    const control = controlOf(element, read, query.text)
    if (!control) return undefined
    const { id, role, hint, shows, states = [] } = control
    // Some drop-downs are named after their own value.
    const name = role === 'combobox' && control.name === squash(element.textContent) ? '' : control.name
    const isField = role === 'date' || element.matches(`${FIELDS},[role=combobox],[role=textbox],[contenteditable]`)
    const [placeholder, title] = [element.getAttribute('placeholder'), element.getAttribute('title')]
    const isLabelled = name !== '' && name !== squash(placeholder) && name !== squash(title)
    // A label for screen readers may say far more than the word that a person sees and would use.
    const seen = !isField && element.ariaLabel ? (element as Partial<HTMLElement>).innerText : ''
    const aliases = [isField && !isLabelled ? looseLabel(element) : seen, placeholder, title]
    const keys = keysOf(element)
    const record = recordOf(element, known)
    const inTable = record !== undefined && isTableRow(record)
    return {
      id,
      role,
      name,
      hint,
      shows,
      states: element.matches('.disabled,li.disabled>*') ? [...states, 'disabled'] : states,
      type: element.matches('input,button') ? (element as HTMLInputElement).type : element.localName,
      isTextField: role === 'date' || isTextField(element),
      aliases: aliases.map((alias) => clip(squash(alias), 140)).filter((alias) => alias && alias !== name),
      keys,
      ownKeys: keys.filter((key) => !isShared(key)),
      classes: [...element.classList].slice(0, 12),
      href: element.getAttribute('href') === '#' ? undefined : hrefOf(element),
      row: piecesOf(record, element, known),
      inTable,
      columns: inTable && query.row ? columnsOf(record.closest(TABLES) ?? record) : undefined,
      headings: [groupLabel(element), ...headingsOf(element)].filter(Boolean),
      path: pathOf(element),
      block: blockMark(element, known),
      mark: markAt(element),
      before: neighbours(controls, position, -1, markAt),
      after: neighbours(controls, position, 1, markAt),
      layer: layerOf(layers, element),
      setting: settingOf?.(element),
    }
  }
}

/** The frames that are shown, for the main process to look into. */
export function shownFrames(frames: Element[], layers = findLayers(positionedElements())): Gathering['frames'] {
  return frames
    .filter((frame) => frame.checkVisibility({ visibilityProperty: true }) && frame.clientWidth > 2)
    .map((frame) => ({ id: identify(frame), layer: layerOf(layers, frame) }))
}

/** Describes the controls that a query may mean, on screen or not. It changes nothing in the page. */
export function gatherCandidates(query: CandidateQuery): Gathering {
  const [known, layers] = [new KnownRows(), findLayers(positionedElements())]
  const { controls: all, frames } = listControls(query)
  const controls = besideOtherRecords(all, query.ownRows)
  const { positions, truncated } =
    query.only === undefined
      ? shortlist(controls, query, known)
      : { positions: [controls.indexOf(elementNamed(query.only)!)].filter((index) => index >= 0), truncated: false }
  const describe = candidateReader(query, controls, known, layers)
  const candidates = positions.flatMap((position) => describe(controls[position]!, position) ?? [])
  return { candidates, truncated, frames: shownFrames(frames, layers), hasHosts: countHosts() > 0 }
}
