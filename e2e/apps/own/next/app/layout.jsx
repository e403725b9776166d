import Link from 'next/link'

export const dynamic = 'force-dynamic'
export const metadata = { title: 'Corner Shop' }

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>
        <nav>
          <Link href="/">Shop</Link> <Link href="/account">Account</Link>
        </nav>
        <main>{children}</main>
      </body>
    </html>
  )
}
