import type { ResultShape } from '../../../../shared/tasks/limit.ts'

/** Matches where a command's verb can stand, because "how many downloads" and "the download link" ask for no file. */
const COMMAND = String.raw`(?<=(?:^|[.,;:!?\n]|\b(?:and|then|please|you))\s{0,3})`
const HAND_OVER = String.raw`\b(?:(?:give|show|get|send|bring) me|i (?:want|need|would like)|i'd like|return|make|create|build|produce|write)`
const FORM = String.raw`(?:\b(?:as|in|into)|${HAND_OVER}) (?:an?|one) (?:[\w-]+ ){0,2}`
const FILE = String.raw`(?:csv|tsv|pdf|xlsx?|excel|spreadsheet)\b`

/** The most demanding shape comes first. The agent is held to the shape, so only a plain request counts. */
const SHAPES: [ResultShape, string[]][] = [
  [
    'file',
    [
      String.raw`${COMMAND}download (?!links?\b|page|speed|count|button|size|stat)\S`,
      String.raw`${COMMAND}export\b[^.!?\n]{0,80}\b${FILE}`,
      String.raw`(?:\bas|\binto|${HAND_OVER}) (?:an? |one |the )?${FILE}`,
      String.raw`\b(?:save|write|put)\b[^.!?\n]{0,60}\b(?:to|in|as) an? (?:file\b|${FILE})`,
      String.raw`\b(?:als|en|como|come|em|jako|som) (?:csv|pdf)\b|\b(?:csv|pdf) olarak|\bherunterladen|\blade\b[^.!?\n]{0,80}\bherunter\b`,
      String.raw`${COMMAND}(?:télécharge[rz]?|descarga|descargue|baixe|scarica|pobierz|ladda ne[rd]|скачай(?:те)?) |ダウンロードして|다운로드해|(?:^|[请并，。])下载(?![量次链])`,
    ],
  ],
  [
    'screenshot',
    [
      String.raw`(?:${FORM}|\b(?:take|grab|capture|with|include) (?:me )?(?:an? )?(?:[\w-]+ )?|${COMMAND})screen ?shots?\b`,
      "einen screenshot|bildschirmfoto|une capture d['’]écran|captura de (?:pantalla|tela)|uno screenshot|een screenshot|zrzut ekranu|en skärm(?:dump|bild)|ekran görüntüsü(?:nü)? al|скриншот|スクリーンショットを|截图|스크린샷을",
    ],
  ],
  [
    'table',
    [
      String.raw`${FORM}table\b(?! (?:for (?:\d|two|three|four|five|six)|reservation|booking|lamp|of contents))|\bin (?:table|tabular) form|${COMMAND}tabulate\b`,
      String.raw`(?:als|in einer) tabelle|(?:dans un|sous forme de) tableau|(?:en|como) una tabla|(?:em|como) uma tabela|in una tabella|(?:in een|als) tabel\b|w tabeli|(?:i|som) en tabell|tablo (?:olarak|halinde)|в виде таблицы|表にして|表にまとめ|表形式|[用以成]表格|표로`,
    ],
  ],
  [
    'summary',
    [
      String.raw`\bsummari[sz]e\b|${FORM}summary\b|${COMMAND}sum up\b`,
      String.raw`\bfasse\b[^.!?\n]{0,80}\bzusammen\b|${COMMAND}(?:résume[rz]?|resuma|riassumi|podsumuj|streść|sammanfatta) |özetle(?:yin)?\b|\bvat\b[^.!?\n]{0,80}\bsamen\b|кратко перескажи|要約して|总结|요약해`,
    ],
  ],
]
const PATTERNS = SHAPES.map(([shape, patterns]) => ({ shape, pattern: new RegExp(patterns.join('|'), 'i') }))

/** The form in which a task asks for its result. `wishes` is its text without the prohibitions. */
export function shapeAskedIn(wishes: string): ResultShape | undefined {
  return PATTERNS.find(({ pattern }) => pattern.test(wishes))?.shape
}

/** The shape that a limit names by itself, as "Result: table" or "CSV" does. */
export function shapeNamed(limit: string): ResultShape | undefined {
  const name = /^(?:result:)?\s*(?:as )?(?:an? )?(\w+)$/i.exec(limit.trim())?.[1]?.toLowerCase()
  return name === 'csv' || name === 'download' ? 'file' : PATTERNS.find(({ shape }) => shape === name)?.shape
}
