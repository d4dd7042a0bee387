// Bouncy Castle's ISO 9796-2 scheme 1 with SHA-256. Each line of input is
// "TRAILER n e d message signature" in hexadecimal, with a dot before the message, which may be
// empty. It answers whether it accepts the signature, and with a signature of its own.

import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Scanner;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.engines.RSAEngine;
import org.bouncycastle.crypto.params.RSAKeyParameters;
import org.bouncycastle.crypto.signers.ISO9796d2Signer;

public class Iso9796Peer {
    static ISO9796d2Signer started(String[] words, boolean signs) {
        var signer = new ISO9796d2Signer(new RSAEngine(), new SHA256Digest(), words[0].equals("implicit"));
        var exponent = new BigInteger(words[signs ? 3 : 2], 16);
        signer.init(signs, new RSAKeyParameters(signs, new BigInteger(words[1], 16), exponent));
        byte[] message = HexFormat.of().parseHex(words[4].substring(1));
        signer.update(message, 0, message.length);
        return signer;
    }

    public static void main(String[] arguments) throws Exception {
        for (var lines = new Scanner(System.in); lines.hasNextLine(); ) {
            String[] words = lines.nextLine().split(" ");
            boolean valid = started(words, false).verifySignature(HexFormat.of().parseHex(words[5]));
            System.out.println(valid + " " + HexFormat.of().formatHex(started(words, true).generateSignature()));
        }
    }
}
