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

const MEASURE_NAMES: Record<string, string> = {
  '%': '% percent pct',
  kg: 'kg kilograms kilos',
  g: 'g grams',
  mg: 'mg',
  lb: 'lb lbs',
  oz: 'oz ounces',
  km: 'km kilometres kilometers',
  mi: 'mi mile miles',
  cm: 'cm',
  mm: 'mm',
  ft: 'ft feet',
  ml: 'ml',
  kB: 'kB',
  MB: 'MB',
  GB: 'GB',
  TB: 'TB',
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

const CODES = new Set(Intl.supportedValuesOf('currency'))
const UNITS = new Map(
  Object.entries({ ...CURRENCY_NAMES, ...MEASURE_NAMES }).flatMap(([unit, names]) =>
    names.split(' ').map((name) => [name.toLowerCase(), unit] as const),
  ),
)

export function unitNamed(word: string): string | undefined {
  return UNITS.get(word.toLowerCase()) ?? (CODES.has(word) || /^\p{Sc}$/u.test(word) ? word : undefined)
}

export function isCurrency(unit: string | undefined): boolean {
  return unit !== undefined && !Object.hasOwn(MEASURE_NAMES, unit)
}

export function isSameUnit(a: string | undefined, b: string | undefined): boolean {
  return a === b || (!!a && !!b && !!(FAMILIES[a]?.includes(b) || FAMILIES[b]?.includes(a)))
}

/** The units that a text names, as "Price (EUR)" does. */
export function unitsIn(text: string): string[] {
  return (text.match(/[A-Z]{0,2}\p{Sc}|%|°?\p{L}+/gu) ?? []).flatMap((word) => unitNamed(word) ?? [])
}
