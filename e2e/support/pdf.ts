import { deflateSync } from 'node:zlib'

/** A PDF with these lines on each page. Readers rebuild the cross-reference table that it lacks. */
export function pdfOf(pages: string[][]) {
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Kids[${pages.map((_, index) => `${4 + 2 * index} 0 R`).join(' ')}]/Count ${pages.length}>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    ...pages.flatMap((lines, index) => {
      const stream = `BT /F1 11 Tf 15 TL 40 750 Td ${lines.map((line) => `(${line}) '`).join(' ')} ET`
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents ${5 + 2 * index} 0 R/Resources<</Font<</F1 3 0 R>>>>>>`,
        streamOf(stream),
      ]
    }),
  ]
  return fileOf(objects)
}

/** A small file that never finishes parsing: each of 40 forms draws the next one twice. */
export function endlessPdf() {
  const draw = '/Next Do /Next Do'
  const resources = (number: number) => `/Resources<</XObject<</Next ${number} 0 R>>>>`
  const font = '/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>'
  const form = '/Subtype/Form/BBox[0 0 9 9]'
  return fileOf([
    ...onePage(resources(5)),
    streamOf(draw),
    ...Array.from({ length: 40 }, (_, index) => streamOf(draw, form + resources(6 + index))),
    streamOf(`${'q Q '.repeat(20_000)}BT /F1 9 Tf (Again) Tj ET`, form + font),
  ])
}

/** A small file whose one page unpacks to 2 GB of spaces. */
export function swellingPdf() {
  // Each pair of bytes stands for 128 spaces.
  const runs = Buffer.alloc(2 ** 25, Buffer.from([129, 32]))
  const filters = '/Filter[/ASCIIHexDecode/FlateDecode/RunLengthDecode]'
  return fileOf([...onePage(''), streamOf(deflateSync(runs).toString('hex'), filters)])
}

/** The first three objects of a file whose fourth is the content of its only page. */
function onePage(resources: string) {
  return [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R${resources}>>`,
  ]
}

function streamOf(content: string, entries = '') {
  return `<</Length ${content.length}${entries}>>\nstream\n${content}\nendstream`
}

function fileOf(objects: string[]) {
  return `%PDF-1.4\n${objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('')}trailer\n<</Root 1 0 R>>\n%%EOF`
}
