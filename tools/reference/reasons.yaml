# Why each claim of the reference run that does not hold came out so. `why` is a template.
survey:
  - differs: [lamport-verify-to-keygen, lamport-keygen-share, verify-time-1, verify-time-2]
    why: |
      **Lamport's verification is not free.** The paper's 0.4 µs is too short for 256 hashes. Audited, they take
      {{ run.time("survey/cross", "lamport@python", "verify") }} in Python, and {{ run.time("survey/cross", "lamport", "verify") }} in C, where Lamport is indeed the fastest to verify.
  - differs: [python-ed25519-gap-vm]
    inconclusive: [python-ed25519-gap-laptop]
    why: |
      **The gap between libraries depends on the machine.** The paper's own two machines disagree sixfold, and
      this one lies between them.
  - differs: [fastecdsa-gap, verify-at-256-bits-1]
    why: |
      **It matters which curves a library has tuned.** Today's cryptography signs on P-256 in
      {{ run.time("survey/cross", "ecdsa:curve=p256@cryptography", "sign") }}, but on secp256k1 in {{ run.time("survey/cross", "ecdsa:curve=secp256k1@cryptography", "sign") }}, so there fastecdsa overtakes it. It verifies on P-521 in
      {{ run.time("survey/strengths", "ecdsa:curve=p521,hash=sha256@cryptography", "verify") }}, where the paper's one call took 321 ms.
  - differs: [p521-to-p256, secp256k1-to-p256]
    why: |
      **The curves of today's fastecdsa lie further apart.** We have not traced this to a change in the library.
  - inconclusive: [sign-time-1]
    why: "**A tie.** Lamport in Python signs as fast as Ed25519."

deterministic-rsa:
  - differs: [signing-at-every-size]
    why: |
      **Signing grows almost as the cube of the size.** The paper's tables have the same minimum and quartiles at
      every size, so they appear to pool their samples.
  - differs: [shake128-slower, shake128-slower-than-mgf1, shake256-varies-less, sha512-varies-less]
    inconclusive: [shake128-three-primes]
    why: |
      **The choice of hash hardly shows.** It takes about a thousandth of a verification with so long an exponent.
      The paper's hashes share their minimum time, which suggests that it saw drift. Interleaving cancels that.
  - differs: [three-primes-1024]
    inconclusive: [exponent-and-keygen]
    why: |
      **Primality tests weigh on small keys.** Short primes need more Miller-Rabin rounds for the same error, and
      the provable exponent is drawn as a prime, which the proof requires and the paper's listing leaves out.
  - inconclusive: [three-primes-2048, three-primes-3072]
    why: |
      **Three primes do gain at larger sizes.** A few hundred keys are too few to place the gain inside the range.
      Do not rely on the run's rows for 6144 bits, where 7 or 8 keys each make three primes look slower. On 110 keys,
      `sigbench bench --op keygen` gave 0.494× (0.372 to 0.656).
  - inconclusive: [verifying-x931, verifying-1024]
    why: |
      **The expected value is at the range's edge.** An exponent a quarter as long takes a quarter of the time,
      and these intervals reach just below that.

iot:
  - differs: [seven-times-the-battery]
    why: |
      **Sleep and the sensor do not get cheaper.** The factor of 7 holds for the energy of the cryptography alone.
      The paper's own 67 and 148 days are a gain of 2.2×.
  - differs: [days-echmqv, days-ecdh, days-aq-bpv, days-ecies, days-signcryption]
    why: |
      **This firmware is about twice as fast as the paper's,** so its battery lasts longer. With the paper's times,
      [the same model](iot.md#the-energy-model) gives the paper's days, but for ECDH.
  - differs: [ecies-aq-dbpv]
    why: |
      **The gain is larger.** What remains with DBPV, two sums of points and the symmetric part, is 3.6 times as fast
      as the paper's 0.32 s, and the baseline only twice.
  - differs: [exchange-bytes, ecies-bytes, signcryption-bytes]
    why: |
      **Every byte is counted.** A point travels uncompressed in 48 bytes, and a tag, like signcryption's r, is a
      whole SHA-256 output of 32.

forward-secure:
  - differs: [cluster-isum-rsa, best-construction]
    why: |
      **RSA now verifies faster than its key loads.** A signature brings its period's public key with it. Loading
      that takes {{ run.time("forward-secure/short-term", "rsa-pkcs1v15:bits=1024", "load_public") }} and its first use more, beside {{ run.time("forward-secure/short-term", "rsa-pkcs1v15:bits=1024", "verify") }} for a verification.
  - differs: [receipts, tls-server]
    why: |
      **RSA has gained more than the paper's binary curves.** RSA-1024 now signs in {{ run.time("forward-secure/short-term", "rsa-pkcs1v15:bits=1024", "sign") }}, and sect163k1 in
      {{ run.time("forward-secure/short-term", "ecdsa:curve=sect163k1", "sign") }}. With [today's P-256 against RSA-3072](#baselines), ECDSA is again the far cheaper signer.
  - inconclusive: [chequebook]
    why: "**A tie** with the product, which verifies more slowly and spends less on keys."

strong-rsa:
  - differs: [signing-on-libraries]
    why: |
      **Only this scheme gains from IFMA at 1024 bits.** Without it, RSA signs in {{ run.time("strong-rsa/paper", "rsa-pkcs1v15:bits=1024,mode=crt,arithmetic=openssl", "sign") }}, which is no slower.
      Cramer-Shoup goes from {{ run.time("strong-rsa/paper", "cramer-shoup:bits=1024,variant=uowhf,mode=plain", "sign") }} to {{ run.time("strong-rsa/paper", "cramer-shoup:bits=1024,variant=uowhf,mode=plain,arithmetic=openssl", "sign") }}.

fast-signing:
  - differs: [signing-rsa, delay-rsa]
    why: |
      **Hashing has become most of FAAS-RSA.** IFMA speeds RSA's exponentiation and FAAS's products, but not the
      full-domain hashes of its 32 masks. It signs in {{ run.time("fast-signing/comparison", "faas-rsa", "sign") }}, and with those stored in {{ run.time("fast-signing/comparison", "faas-rsa:stored=true", "sign") }}.
  - differs: [signing-ntru, signing-stored-ntru, storing]
    why: |
      **The baseline has gained most.** pqNTRUsign takes {{ run.time("fast-signing/comparison", "pqntrusign", "sign") }} here, and 14.5 ms in the thesis. FAAS-NTRU is
      bound by its 34 hashes, and with stored mappings by the remaining two and by reading its table.
  - differs: [against-scra, key-against-scra]
    why: |
      **SCRA's table has 8,192 entries, and FAAS's two have 512 together,** which is a 16th. FAAS-NTRU′ makes three
      times the additions and still signs faster, probably because its 0.6 MB stay in the processor's cache.
  - differs:
      [rsa-secret-key, ecdsa-secret-key, ecdsa-public-key, bpv-secret-key, bpv-public-key, ed25519-secret-key,
       ntru-secret-key, ntru-signature, faas-ntru-signature, stored-ntru-secret-key, stored-ntru-signature]
    why: |
      **These are the sizes of real encodings.** Standard secret keys are PKCS#8, RSA's with its five values for the
      Chinese remainder theorem, and points are uncompressed. [The others](fast-signing.md#encodings) are packed to a fixed number of bits.
  - differs: [sphincs-secret-key, sphincs-signature, sphincs-public-key]
    why: "**SLH-DSA has replaced SPHINCS,** and is smaller throughout."
