// Trains the label classifier and writes its weights. With --validate, scores it on applications left out in turn.
import { writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { APPLICATIONS } from './applications.js'
import { commits } from './classes.js'
import { examplesFrom, lexicon, phrasebook, stringsOf } from './examples.js'
import { learn } from './learning.js'
import { policy } from './policy.js'
import { samplesOf, share } from './samples.js'

const FOLDS = 3
const THRESHOLDS = [-0.4, -0.3, -0.2, -0.1, 0, 0.1, 0.2]

const { values: options } = parseArgs({ options: { validate: { type: 'boolean' } } })
const strings = [
  ...APPLICATIONS.filter(({ set }) => set !== 'held-out').flatMap(stringsOf),
  ...phrasebook(),
  ...lexicon(),
]

function validate() {
  const development = APPLICATIONS.filter(({ set }) => set === 'development')
  const samples = Array.from({ length: FOLDS }, (_, fold) =>
    development.filter((__, at) => at % FOLDS === fold),
  ).flatMap((leftOut) => {
    const rest = strings.filter(({ application }) => !leftOut.some(({ name }) => name === application))
    const classifier = new policy.Classifier(learn(examplesFrom(rest)))
    return leftOut.flatMap(samplesOf).map((sample) => ({ ...sample, classifier }))
  })
  console.log('| Threshold | Committing | Harmless | Ambiguous |\n|---|---|---|---|')
  for (const threshold of THRESHOLDS) {
    const isFlagged = ({ text, classifier }) =>
      policy.commitOfLabel(text) ?? policy.guessOfLabel(text, classifier, threshold)
    const cells = [(kind) => kind && commits(kind), (kind) => kind === 'harmless', (kind) => kind === 'ambiguous'].map(
      (isOfClass) =>
        share(
          samples.filter(({ expected }) => isOfClass(expected)),
          isFlagged,
        ),
    )
    console.log(`| ${[threshold, ...cells].join(' | ')} |`)
  }
}

function train() {
  const examples = examplesFrom(strings)
  const bytes = learn(examples)
  writeFileSync(policy.weightsFile(), bytes)
  console.log(`${examples.length} examples gave ${bytes.length} bytes of weights.`)
}

if (options.validate) validate()
else train()
