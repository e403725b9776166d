// Tells which of the user's details a form asks for, from the labels of its fields.
import type { ShownControl } from '../../../shared/results/lines.ts'
import { namesSecret } from '../../../shared/secrets/names.ts'
import type { Detail, DetailKind } from '../../../shared/tasks/detail.ts'
import { foldLabel, singular, wordsIn } from '../../../shared/text/words.ts'

const FIELD_ROLES = /^(textbox|combobox|select|listbox|spinbutton|date|radio|checkbox|switch)$/
const TICKED_ROLES = /^(radio|checkbox|switch)$/
const ADDRESS: DetailKind[] = ['street', 'city', 'region', 'postcode', 'country']
/** They say nothing of what a preference is about. */
const FILLER = new Set(
  'my your the a an of for to or and in prefer preferred preference favourite favorite number'.split(' '),
)

/** `spaced` must stand as whole words. `unspaced` may be part of one, as in Chinese or a German compound. */
function anyOf(spaced: string, unspaced: string): RegExp {
  return new RegExp(`(?<!\\p{L})(?:${foldLabel(spaced)})(?!\\p{L})|${foldLabel(unspaced)}`, 'u')
}

/** The first that fits counts, so "Email address" is no street and "Company name" is not the user's. */
const KINDS: [DetailKind | undefined, RegExp][] = [
  [undefined, anyOf('search|filter|suchen?|rechercher?|buscar|поиск', '検索|搜索|검색')],
  ['email', anyOf('e-?mail|courriel|correo|e-?posta?|почта|почты', 'e-?mail|メール|邮箱|이메일')],
  [
    'phone',
    anyOf('(tele)?phone|tel|mobile|cell|handy|portable|móvil|celular', 'telefo|телефон|電話|电话|手机|전화|휴대폰'),
  ],
  [
    'birthday',
    anyOf(
      'birth(day|date)?|dob|naissance|nacimiento|nascimento|nascita|urodzenia|рождения|doğum',
      'geburts|geboorte|födelse|生年月日|出生|생년월일',
    ),
  ],
  [
    'company',
    anyOf(
      'company|organi[sz]ation|employer|firma|bedrijf|société|entreprise|empresa|azienda|företag|şirket|компания',
      '会社|公司|회사',
    ),
  ],
  [
    'postcode',
    anyOf(
      'zip(code)?|post(al)? ?code|plz|postleitzahl|postal|cep|pocztowy|postnummer|posta kodu|индекс',
      '郵便番号|邮编|우편번호',
    ),
  ],
  ['country', anyOf('country|land|pays|país|paese|kraj|ülke|страна', '^国|국가')],
  [
    'city',
    anyOf(
      'city|town|stadt|(wohn)?ort|(woon)?plaats|ville|ciudad|cidade|città|miasto|stad|şehir|город',
      '市区町村|城市|도시',
    ),
  ],
  ['region', anyOf('state|province|region|county|bundesland|provincia|область', '都道府県|省份')],
  [
    undefined,
    anyOf(
      '(user|file|product|item|project|host|domain|account|display) ?name|(web|ip|wallet) address|url',
      'ユーザー名|用户名',
    ),
  ],
  [
    'street',
    anyOf(
      'street|address|adresse?|adres|anschrift|rue|calle|dirección|endereço|indirizzo|ulica|адрес|улица',
      'straße|strasse|straat|住所|地址|주소',
    ),
  ],
  [
    'name',
    anyOf(
      '(sur|first|last|vor|nach)?name|(voor|achter)?naam|(pré)?nom|nombre|apellidos?|(cog|sobre)?nome|imię|nazwisko|(för|efter)?namn|soyadı?|имя|фамилия',
      '氏名|名前|姓|이름|성명',
    ),
  ],
]

function wordsOf(text: string): string[] {
  return wordsIn(text)
    .filter((word) => !FILLER.has(word))
    .map(singular)
}

function takesDetail({ role, name, states = [] }: ShownControl): boolean {
  // Only a field for a password, a card number or a code is `empty` or `filled`.
  const isClosed = states.some((state) => ['empty', 'filled', 'disabled', 'read-only'].includes(state))
  return FIELD_ROLES.test(role) && !isClosed && !namesSecret(name)
}

export function detailsFitting(controls: ShownControl[], details: Detail[]): Detail[] {
  const fields = controls.filter(takesDetail).map(({ role, name, hint }) => ({ role, label: name || hint || '' }))
  const kinds = new Set(
    fields
      .filter(({ role }) => !TICKED_ROLES.test(role))
      .map(({ label }) => KINDS.find(([, words]) => words.test(foldLabel(label)))?.[0]),
  )
  // A lone field for the address takes all of it.
  if (kinds.has('street') && !kinds.has('city') && !kinds.has('postcode')) for (const kind of ADDRESS) kinds.add(kind)

  const isAskedFor = ({ label, value }: Detail): boolean =>
    fields.some((field) => {
      const asked = wordsOf(field.label)
      const names = (text: string): boolean =>
        wordsOf(text).length > 0 && wordsOf(text).every((word) => asked.includes(word))
      // A radio button is named for its choice, and not for the question.
      return names(label) || (TICKED_ROLES.test(field.role) && names(value))
    })
  return details.filter((detail) => (detail.kind === 'preference' ? isAskedFor(detail) : kinds.has(detail.kind)))
}
