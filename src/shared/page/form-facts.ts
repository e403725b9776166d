/** A form about to be submitted, as the page reads it and the policy judges it. */
export interface FormFacts {
  posts: boolean
  isSearch: boolean
  hasCard: boolean
  passwordFields: number
  hasUnsolvedCaptcha: boolean
  values: { label: string; value: string }[]
}

/** A button after a field that has no form. */
export interface ButtonBeside {
  labels: string[]
  /** Other words stand between the field and it. */
  isApart: boolean
}
