const CURRENCY_NAMES: Record<string, string> = {
  $: '$ dollar dollars',
  USD: 'US$',
  CAD: 'C$ CA$',
  AUD: 'A$ AU$',
  NZD: 'NZ$',
  HKD: 'HK$',
  SGD: 'S$',
  MXN: 'MX$',
  BRL: 'R$',
  EUR: '€ euro euros',
  GBP: '£',
  '¥': '¥',
  JPY: '円 yen',
  CNY: '元 yuan RMB',
  INR: '₹ Rs rupees',
  KRW: '₩ 원',
  RUB: '₽ руб',
  PLN: 'zł',
  CZK: 'Kč',
  TRY: '₺',
  CHF: 'francs',
  kr: 'kr',
}

const CONCENTRATIONS = 'g mg µg mcg ng pg mol mmol µmol nmol pmol IU mIU U mEq'
  .split(' ')
  .flatMap((amount) => ['L', 'dL', 'mL'].map((volume) => `${amount}/${volume}`))

const MEASURE_NAMES: Record<string, string> = {
  '%': '% percent pct',
  kg: 'kg kgs kilogram kilograms kilos',
  g: 'g grams',
  mg: 'mg milligrams',
  lb: 'lb lbs',
  oz: 'oz ounces',
  km: 'km kilometres kilometers',
  mi: 'mi mile miles',
  cm: 'cm centimetres centimeters',
  mm: 'mm millimetres millimeters',
  ft: 'ft feet',
  m: 'm metre metres meter meters',
  inch: 'inch inches',
  ml: 'ml',
  l: 'l litre litres liter liters',
  tsp: 'tsp teaspoon teaspoons',
  tbsp: 'tbsp tablespoon tablespoons',
  gal: 'gal gallon gallons',
  tonne: 'tonne tonnes',
  'm²': 'm² sqm',
  'ft²': 'ft² sqft',
  'km/h': 'km/h kph',
  mph: 'mph',
  kB: 'kB kilobytes',
  MB: 'MB megabytes',
  GB: 'GB gigabytes',
  TB: 'TB terabytes',
  kbps: 'kbps kbit/s kbit',
  Mbps: 'Mbps Mbit/s Mb/s Mbit megabits',
  Gbps: 'Gbps Gbit/s Gb/s Gbit gigabit gigabits',
  'MB/s': 'MB/s MBps',
  'GB/s': 'GB/s GBps',
  W: 'W watt watts',
  kW: 'kW kilowatts',
  Wh: 'Wh',
  kWh: 'kWh',
  MWh: 'MWh',
  mAh: 'mAh',
  V: 'V volt volts',
  kcal: 'kcal calories',
  kJ: 'kJ',
  ms: 'ms milliseconds',
  ...Object.fromEntries('KiB MiB GiB TiB Hz kHz MHz GHz MW mW Ah dB psi mcg'.split(' ').map((name) => [name, name])),
  ...Object.fromEntries(CONCENTRATIONS.map((name) => [name, name])),
  byte: 'byte bytes',
  '°C': '°C',
  '°F': '°F',
  second: 'sec secs second seconds',
  minute: 'min mins minute minutes',
  hour: 'h hr hrs hour hours',
  day: 'day days night nights',
  week: 'week weeks',
  month: 'month months',
  year: 'year years',
}

/** The currencies that each shared sign may stand for. */
const FAMILIES: Record<string, string[]> = {
  $: ['USD', 'CAD', 'AUD', 'NZD', 'HKD', 'SGD', 'MXN'],
  '¥': ['JPY', 'CNY'],
  kr: ['SEK', 'NOK', 'DKK', 'ISK'],
}

/** Units that convert exactly, by how many of the smallest each one holds. */
const SCALES: Record<string, number>[] = [
  { mg: 1, g: 1e3, kg: 1e6, tonne: 1e9 },
  { mm: 1, cm: 10, m: 1e3, km: 1e6 },
  { ml: 1, l: 1e3 },
  { kB: 1, MB: 1e3, GB: 1e6, TB: 1e9 },
  { kbps: 1, Mbps: 1e3, Gbps: 1e6 },
  { W: 1, kW: 1e3, MW: 1e6 },
  { Wh: 1, kWh: 1e3, MWh: 1e6 },
  { Hz: 1, kHz: 1e3, MHz: 1e6, GHz: 1e9 },
  { ms: 1, second: 1e3, minute: 6e4, hour: 36e5, day: 864e5, week: 6048e5 },
  { month: 1, year: 12 },
]

const PERIODS: Record<string, string> = {
  hour: 'h hr hour hourly stunde heure hora',
  day: 'day daily night nightly tag nacht jour nuit día noche',
  week: 'wk week weekly woche semaine semana',
  month: 'mo mth month monthly monat monatlich mois mes mês mese maand',
  quarter: 'quarter quarterly',
  year: 'yr year yearly annum annual annually jahr jährlich an año ano anno jaar',
}

const CODES = new Set(Intl.supportedValuesOf('currency'))
const UNITS = new Map(
  Object.entries({ ...CURRENCY_NAMES, ...MEASURE_NAMES }).flatMap(([unit, names]) =>
    names.split(' ').map((name) => [name, unit] as const),
  ),
)
// Case tells Mb/s from MB/s, so a name in another case is only the second choice. A lone letter has no such choice.
const CASELESS = new Map(
  [...UNITS]
    .toReversed()
    .flatMap(([name, unit]) => (/^[mWV]$/.test(name) ? [] : [[name.toLowerCase(), unit] as const])),
)

export function unitNamed(word: string): string | undefined {
  const side = /^sq(?:uare|\.)? (.+)/.exec(word)?.[1]
  if (side) return UNITS.get(`${unitNamed(side)}²`)
  return (
    UNITS.get(word) ??
    CASELESS.get(word.toLowerCase()) ??
    (CODES.has(word) || /^\p{Sc}$/u.test(word) ? word : undefined)
  )
}

export function isCurrency(unit: string | undefined): boolean {
  return unit !== undefined && !Object.hasOwn(MEASURE_NAMES, unit)
}

export function isSameUnit(a: string | undefined, b: string | undefined): boolean {
  return a === b || (!!a && !!b && !!(FAMILIES[a]?.includes(b) || FAMILIES[b]?.includes(a)))
}

/** A key that 1.5 hours and 90 minutes share. */
export function quantityKey(number: number, unit = ''): string | undefined {
  const scale = SCALES.find((each) => Object.hasOwn(each, unit))
  return scale && `quantity:${Number((number * scale[unit]!).toPrecision(12))} ${Object.keys(scale)[0]}`
}

/** The period that the text after an amount opens with, as in "/mo" or " per user per year". */
export function periodAfter(text: string): string | undefined {
  if (/^ ?pcm\b/i.test(text)) return 'month'
  const [, after, alone] =
    /^(?:(?: ?\/ ?| per )\p{L}+)??(?:(?: ?\/ ?| (?:per|an?|each|every|pro|par|al|por|im) )(\p{L}+)| (\p{L}+(?:ly|lich)))(?![\p{L}/]| per | \/)/u.exec(
      text.toLowerCase(),
    ) ?? []
  return Object.keys(PERIODS).find((period) => PERIODS[period]!.split(' ').includes(after ?? alone ?? ''))
}

/** The periods that a heading names, as "Monthly price" does. */
export function periodsIn(text: string): string[] {
  const words = text.toLowerCase().match(/\p{L}{3,}|(?<=\/)\p{L}+/gu) ?? []
  return Object.keys(PERIODS).filter((period) => words.some((word) => PERIODS[period]!.split(' ').includes(word)))
}

/** The units that a text names, as "Price (EUR)" does. */
export function unitsIn(text: string): string[] {
  return (text.match(/[A-Z]{0,2}\p{Sc}|%|°?\p{L}+(?:\/(?:[sh]|[dm]?L)\b|²)?/gu) ?? []).flatMap(
    (word) => unitNamed(word) ?? [],
  )
}
