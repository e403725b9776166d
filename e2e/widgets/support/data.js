// What the pages give their widgets, and the goals expect to find.

export const numbered = (word, length) => Array.from({ length }, (_, index) => `${word} ${index + 1}`)

export const WOODS = ['Ash', 'Birch', 'Oak', 'Oak veneer', 'Teak']
export const COLOURS = ['Red', 'Green', 'Blue', 'Yellow']
export const DEPOTS = numbered('Depot', 400)
export const CITIES = ['Bergen', 'Berlin', 'Bern', 'Lima', 'Lisbon', 'Osaka']

const branch = (label, children) => ({ label, value: label, children })
const leaves = (...labels) => labels.map((label) => ({ label, value: label }))
export const REGIONS = [branch('Asia', leaves('India', 'Japan')), branch('Europe', leaves('Norway', 'Spain'))]

/** A slow search, as a server would answer it. */
export const searchCities = (text) =>
  new Promise((resolve) => {
    const found = text ? CITIES.filter((city) => city.toLowerCase().includes(text.toLowerCase())) : []
    setTimeout(() => resolve(found), 400)
  })

/** Records of stock. Every price differs, and their order is not that of the items. */
export const stock = (length) =>
  numbered('Item', length).map((Item, index) => ({ Item, Wood: WOODS[index % 3], Price: 100 + ((index * 37) % 401) }))

/** Records that are too wide for the screen. */
export const sales = (length) =>
  numbered('Shop', length).map((Shop, row) => ({
    Shop,
    ...Object.fromEntries(numbered('Month', 14).map((month, column) => [month, (row + 1) * 100 + column])),
  }))

export const byPrice = (records) => records.toSorted((a, b) => a.Price - b.Price)

/** The cells of stock that differ from the start, as in `{ 'Item 3 Price': '12' }`. */
export function editsIn(records) {
  const before = new Map(stock(records.length).map((record) => [record.Item, record]))
  const changed = (record) =>
    Object.entries(before.get(record.Item) ?? { Item: '' })
      .filter(([column, value]) => String(record[column]) !== String(value))
      .map(([column]) => [`${record.Item} ${column}`, String(record[column])])
  return Object.fromEntries(records.flatMap(changed))
}

export const CODE = 'function total(items) {\n  if (!items) {\n    return [0, "none"]\n  }\n}'
export const program = (length) =>
  Array.from({ length }, (_, index) => `${index % 4 ? '  ' : ''}step(${index + 1})`).join('\n')
