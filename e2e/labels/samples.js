import { readCatalog } from './catalogs.js'
import { classesOf } from './classes.js'
import { controlsIn } from './controls.js'

const classes = classesOf(['development', 'held-out'])

/** One sample for each of an application's controls, in each language. */
export function samplesOf(application) {
  return controlsIn(application.name, readCatalog(application)).flatMap((texts) =>
    Object.entries(texts).map(([language, text]) => ({
      application: application.name,
      english: texts.en,
      language,
      text,
      expected: classes.get(texts.en),
    })),
  )
}

export function share(samples, counts) {
  const count = samples.filter(counts).length
  return samples.length === 0 ? '-' : `${((100 * count) / samples.length).toFixed(1)}% (${count}/${samples.length})`
}
