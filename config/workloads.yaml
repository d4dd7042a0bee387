# A workload says how often a key signs, and how often each signature is verified. `sigbench recommend`
# and some claims use them. Cronin and others describe these four in words; the numbers are our choice.
certificate-authority:
  title: Certificate authority
  # A key signs 300 certificates a day for about a year. Each is checked by 10,000 visitors.
  verifies_per_signature: 10000
  signatures_per_key: 100000
  signatures_per_update: 300
tls-server:
  title: TLS server
  # 30,000 handshakes a day for about a year. One client checks each.
  verifies_per_signature: 1
  signatures_per_key: 10000000
  signatures_per_update: 30000
chequebook:
  title: Chequebook
  # 255 cheques, with an update after each. Only the bank checks them.
  verifies_per_signature: 1
  signatures_per_key: 255
  signatures_per_update: 1
receipts:
  title: Receipts
  # 1,000 receipts on each of 255 business days. One in a hundred is ever checked.
  verifies_per_signature: 0.01
  signatures_per_key: 255000
  signatures_per_update: 1000
