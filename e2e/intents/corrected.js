import { ARTICLE, DEBIAN, inLanguages, script, SHOWN, style } from './labels.js'

const SIGN_IN = {
  fill_username: '[name=username],[name=login]',
  fill_password: '[type=password]',
  auth_action: 'form [type=submit]',
  submit_form: 'form [type=submit]',
}
const DSFR = '/dsfr/example/layout/page'

/** Pages that were held out until their misses were read and acted on. They are development data now. */
export const CORRECTED = [
  ...inLanguages('en de fr es it nl sv', (lang) => ({
    html: `${ARTICLE}${style('/orejime/dist/orejime-standard.css')}<script>orejimeConfig = { privacyPolicyUrl: '/p', purposes: [{ id: 'a', title: 'A' }] }</script>${script(`/orejime/dist/orejime-standard-${lang}.js`)}`,
    prepare: SHOWN,
    labels: { accept_cookies: '.orejime-Button--save', reject_cookies: '.orejime-Button--decline' },
  })),
  ...inLanguages('en fr pt pl ru tr ja zh ko', (lang) => ({
    html: `${ARTICLE}<script>tarteaucitronForceLanguage = '${lang}'</script>${script('/tarteaucitron/tarteaucitron.js')}<script>tarteaucitron.init({ orientation: 'bottom', highPrivacy: true, AcceptAllCta: true, DenyAllCta: true }); tarteaucitron.job = ['youtube']</script>`,
    prepare: SHOWN,
    labels: { accept_cookies: '#tarteaucitronPersonalize2', reject_cookies: '#tarteaucitronAllDenied2' },
  })),
  ...inLanguages('en de pl ru', (lang) => ({
    html: ARTICLE + style('/lmc/LmcCookieConsentManager.min.css') + script('/lmc/init.js'),
    prepare: `void initLmcCookieConsentManager('shop', { config: { hide_from_bots: false }, defaultLang: '${lang}', autodetectLang: false })`,
    labels: { accept_cookies: '#c-p-bn', reject_cookies: '#c-s-bn' },
  })),
  {
    html: ARTICLE + script('/cookienotice/dist/cookie.notice.js'),
    prepare: SHOWN,
    labels: { accept_cookies: '.confirm', dismiss: '.confirm', reject_cookies: null },
  },
  {
    path: '/shaack/examples/cookie-consent-example.html',
    prepare: SHOWN,
    labels: { accept_cookies: '.btn-accept-all', reject_cookies: '.btn-accept-necessary' },
  },
  {
    html: ARTICLE + script('/sweetalert/dist/sweetalert2.all.js'),
    prepare: `void Swal.fire({ title: 'Your address', input: 'email', showCancelButton: true, showCloseButton: true })`,
    labels: {
      close_dialog: '.swal2-close,.swal2-cancel',
      dismiss: '.swal2-close,.swal2-cancel',
      fill_email: '#swal2-input',
      submit_form: '.swal2-confirm',
      primary_cta: '.swal2-confirm',
      accept_cookies: null,
    },
  },
  {
    html: ARTICLE + script('/sweetalert/dist/sweetalert2.all.js'),
    prepare: `void Swal.fire({ title: 'Saved', icon: 'success' })`,
    labels: { close_dialog: '.swal2-confirm', dismiss: '.swal2-confirm' },
  },
  {
    path: '/backstrap/dist/login.html',
    labels: {
      fill_username: '[placeholder=Username]',
      fill_password: '[type=password]',
      auth_action: '.btn-primary.px-4',
      submit_form: '.btn-primary.px-4',
      fill_email: null,
    },
  },
  {
    path: '/backstrap/dist/register.html',
    labels: {
      fill_username: '[placeholder=Username]',
      fill_email: '[placeholder=Email]',
      fill_password: '[placeholder=Password]',
      auth_action: '.btn-success',
      submit_form: '.btn-success',
      primary_cta: '.btn-success',
    },
  },
  {
    path: '/backstrap/dist/404.html',
    labels: { search_field: '#prependedInput', submit_form: '.btn-info', auth_action: null },
  },
  {
    path: '/backstrap/dist/notifications/modals.html',
    prepare: `$('#myModal').modal('show')`,
    labels: {
      close_dialog: '#myModal [data-dismiss]',
      dismiss: '#myModal [data-dismiss]',
      primary_cta: '#myModal .btn-primary',
    },
  },
  {
    path: '/backstrap/dist/notifications/alerts.html',
    labels: { dismiss: '.alert .close', close_dialog: null, main_content: 'main' },
  },
  {
    path: '/sbadmin/dist/login.html',
    labels: {
      fill_email: '#inputEmail',
      fill_username: '#inputEmail',
      fill_password: '#inputPassword',
      auth_action: '.btn-primary',
      submit_form: '.btn-primary',
      primary_cta: '.btn-primary',
    },
  },
  {
    path: '/sbadmin/dist/register.html',
    labels: {
      fill_email: '#inputEmail',
      fill_password: '#inputPassword',
      submit_form: '.btn-primary',
      auth_action: '.btn-primary',
    },
  },
  {
    path: '/sbadmin/dist/password.html',
    labels: { back_navigation: 'a.small', submit_form: '.btn-primary', fill_password: null },
  },
  { path: '/sbadmin/dist/404.html', labels: { back_navigation: 'main a', search_field: null } },
  {
    path: '/sbadmin/dist/index.html',
    labels: { search_field: 'form input', main_content: 'main', submit_form: '#btnNavbarSearch' },
  },
  {
    path: '/agency/dist/index.html',
    labels: { primary_cta: '.masthead .btn', fill_email: '#email', close_dialog: null },
  },
  {
    path: '/blog/dist/index.html',
    labels: {
      pagination_next: '.btn-primary',
      pagination_prev: null,
      main_content: 'body>.container,body>.container .row,.col-md-10:has(.post-preview)',
    },
  },
  { path: '/blog/dist/contact.html', labels: { fill_email: '#email', main_content: 'main', fill_username: null } },
  {
    path: '/landing/dist/index.html',
    labels: { auth_action: '[href="#signup"]', fill_email: '[type=email]', search_field: null },
  },
  { path: '/fomantic/examples/homepage.html', labels: { primary_cta: '.masthead .huge.primary.button' } },
  {
    path: '/fomantic/examples/login.html',
    labels: {
      fill_email: '[name=email]',
      fill_username: '[name=email]',
      fill_password: '[name=password]',
      auth_action: '.submit.button',
      submit_form: '.submit.button',
    },
  },
  {
    path: `${DSFR}/login/1-default/index.html`,
    labels: {
      fill_username: '[name=username]',
      fill_password: '[name=password]',
      auth_action: 'form .fr-mt-2v.fr-btn',
      submit_form: 'form .fr-mt-2v.fr-btn',
      main_content: 'main',
    },
  },
  {
    path: `${DSFR}/register/2-steps/2b-identity/index.html`,
    labels: {
      submit_form: 'form .fr-btn:not(.fr-btn--secondary)',
      next_step: 'form .fr-btn:not(.fr-btn--secondary)',
      back_navigation: 'form .fr-btn--secondary',
    },
  },
  {
    path: `${DSFR}/response/not-found/default/index.html`,
    labels: { primary_cta: 'main a.fr-btn', fill_password: null },
  },
  ...inLanguages('it nl ru ja zh-hans', (lang) => ({ path: `/django/login.${lang}.html`, labels: SIGN_IN })),
  ...inLanguages('de sv pl ko', (lang) => ({ path: `/django/allauth-login.${lang}.html`, labels: SIGN_IN })),
  ...inLanguages('es pt-br', (lang) => ({
    path: `/django/allauth-signup.${lang}.html`,
    labels: { ...SIGN_IN, fill_password: '#id_password1', fill_email: '#id_email' },
  })),
  {
    path: '/django/allauth-reset.tr.html',
    labels: { fill_email: '#id_email', submit_form: 'button', auth_action: '[href="/accounts/login/"]' },
  },
  { path: '/django/rest-login.en.html', labels: { ...SIGN_IN, primary_cta: '[type=submit]', next_step: null } },
  ...inLanguages('en ko', (lang) => ({
    path: `/django/users.${lang}.html`,
    labels: {
      search_field: '#searchbar',
      pagination_next: '[href="?p=2"]',
      pagination_prev: null,
      main_content: 'main',
    },
  })),
  {
    path: '/django/user.fr.html',
    labels: {
      submit_form: '[name=_save]',
      fill_email: '#id_email',
      fill_username: '#id_username',
      back_navigation: '.breadcrumbs [href="/admin/auth/user/"]',
    },
  },
  {
    path: `${DEBIAN}/debian-reference/pr01.ja.html`,
    labels: {
      pagination_next: '[accesskey=n]',
      pagination_prev: '[accesskey=p]',
      back_navigation: '[accesskey=p]',
      main_content: '.preface',
    },
  },
  {
    path: `${DEBIAN}/doc/debian/FAQ/nl/kernel.nl.html`,
    labels: {
      pagination_next: '[accesskey=n]',
      pagination_prev: '[accesskey=p]',
      next_step: '[accesskey=n]',
      main_content: '.chapter',
    },
  },
  {
    path: `${DEBIAN}/doc/python-django-doc/html/misc/api-stability.html`,
    labels: {
      pagination_next: '[href="design-philosophies.html"]',
      pagination_prev: '[href="index.html"]',
      search_field: '[name=q]',
      main_content: '#yui-main,#yui-main .yui-b,.yui-g,#s-api-stability',
    },
  },
  {
    path: `${DEBIAN}/doc/apache2-doc/manual/zh-cn/index.html`,
    labels: { search_field: '[name=as_q]', pagination_next: null },
  },
  {
    path: `${DEBIAN}/doc/apache2-doc/manual/tr/bind.html`,
    labels: { main_content: '#page-content', submit_form: null },
  },
]
