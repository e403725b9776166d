import type { Phrasing } from './phrasing.ts'

export const japanese: Phrasing = {
  isUnspaced: true,
  verbStands: 'last',
  verbs: `buy 購入/買[わうっ], pay 支払[わういっ]?/払[わうっ]/決済/送金, order 注文, book 予約, subscribe 購読,
    send 送信/送[らるっ], publish 公開/投稿, delete 削除/消去/消[さすし], cancel キャンセル/解約, submit 提出, save 保存,
    confirm 確定, archive アーカイブ, mark マーク/既読に, reply 返信, share 共有, export エクスポート,
    download ダウンロード, upload アップロード, change 変更/変え/編集, open 開[かくい]/アクセス`,
  endings: '',
  forbids:
    'V[はもを]?(絶対に?|まだ)?(し?ないで|し?ないこと|し?ないように|せず|ずに|(する)?な$|禁止|し?ては(いけ|なり|だめ|ダメ))',
  joins: '(?<=[てでしがに])、|(?<=ないで|ずに)(?!ください|下さい)|ただし|でも',
  or: 'や|または|たり|、|(?<![何て])も(?!し)',
  before: '前に',
  asks: '確認|聞いて|止ま|止め|停止|待って|許可',
  unasked: '勝手に|無断で|(確認|許可)(なしで|なしに|せずに)',
  readOnly: '読み取り専用|閲覧のみ|見るだけ',
  filler:
    '何も|絶対に?|決して|まだ|ください|下さい|し?ないで|し?ないこと|し?ないように|せずに?|ずに|するな|な$|する|禁止|し?ては(いけ|なり|だめ|ダメ).*|[はもをのにし](?![ぁ-ん])|[はもを]',
}

export const chinese: Phrasing = {
  isUnspaced: true,
  verbs: `buy 购买/購買/买/買, pay 支付/付款/付钱/转账, order 下单/下單/订购, book 预订/預訂/预约, subscribe 订阅/訂閱,
    publish 发布/發佈/发表, send 发送/發送/发出/发(?![现票生]), delete 删除/刪除/删掉/删/移除, cancel 取消, submit 提交,
    save 保存/儲存, confirm 确认/確認, archive 归档/存档, mark 标记/标为, reply 回复/回覆, share 分享, export 导出,
    download 下载/下載, upload 上传/上傳, change 修改/更改/改动/编辑, open 打开/访问`,
  endings: '',
  forbids:
    '((?<!要)不要|(?<![分特区个类级识性告])[别別]|请勿|請勿|切勿|不得|禁止|不许|不准|不可以)(?!忘|担心).{0,12}?V',
  joins: '但是?|并且|然后|不过|(?<!要|什么都|也|先|请|千万|绝对)(?=不要)',
  or: '或者?|、|和',
  before: '之?(?<![目当提以])前',
  asks: '问|問|确认|確認|暂停|停下|征求|同意',
  unasked: '未经.{0,4}?(同意|允许|确认|许可)|擅自',
  readOnly: '只读|唯讀|不要做任何(修改|更改|改动)',
  filler:
    '不要|[别別]|请勿|請勿|切勿|不得|禁止|不许|不准|不可以|任何(东西|内容|東西)?|什么都|东西|千万|绝对|[请請先也在把的我它]',
}

export const korean: Phrasing = {
  isUnspaced: true,
  verbStands: 'last',
  verbs: `buy 구매/구입/(?<![가-힣])사(?=지|기|거나), pay 결제/지불/송금, order 주문, book 예약, subscribe 구독,
    export 내보내, send 보내/전송/발송, publish 게시, delete 삭제/지우/제거, cancel 취소/해지, submit 제출, save 저장,
    confirm 확정, archive 보관, mark 표시, reply 답장, share 공유, download 다운로드, upload 업로드,
    change 변경/수정/바꾸, open 열(?=지|기)/방문/접속`,
  endings: '',
  forbids: 'V[은는을를도]? ?(절대 )?(하?지는? ?(마|말|않고)|금지|하?면 안)',
  joins: '(?<=[하말않보담읽찾]고|지만|하되) ',
  or: '하?거나|또는|이?나 ',
  before: '전에',
  asks: '물어|확인|멈춰|멈추|중지|기다려|허락',
  unasked: '(허락|확인|동의|승인) ?없이|묻지 않고|마음대로',
  readOnly: '읽기 전용|보기만',
  filler: '아무것도|절대로?|아직|하?지는? ?(마|말|않고).*|금지|하?면 안.*|하?기(?= |$)|[은는을를도](?= |$)',
}
