import intlTelInput from 'intl-tel-input/intlTelInputWithUtils'
import 'intl-tel-input/styles'
import { add, report, show } from '../support/scenes.js'

function phone() {
  const field = intlTelInput(add('<input type="tel" aria-label="Phone">'), {
    initialCountry: 'us',
    separateDialCode: true,
  })
  report({ number: () => field.getNumber(), country: () => field.getSelectedCountry()?.iso2 })
  return field.promise
}

void show({ phone })
