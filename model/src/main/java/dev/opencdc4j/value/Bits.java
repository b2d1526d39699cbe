package dev.opencdc4j.value;

import dev.opencdc4j.error.OpenCdcException;
import java.math.BigInteger;

/**
 * A bit string.
 *
 * @param digits the characters {@code 0} and {@code 1}, most significant first
 */
public record Bits(String digits) {
    public Bits {
        if (!digits.chars().allMatch(digit -> digit == '0' || digit == '1')) {
            throw OpenCdcException.expected("a bit string of 0 and 1", digits);
        }
    }

    /** The bits of a number that is not negative, padded with zeros to at least {@code length}. */
    public static Bits of(BigInteger value, int length) {
        char[] digits = new char[Math.max(Math.max(1, length), value.bitLength())];
        for (int bit = 0; bit < digits.length; bit++) {
            digits[digits.length - 1 - bit] = value.testBit(bit) ? '1' : '0';
        }
        return new Bits(new String(digits));
    }

    public int length() {
        return digits.length();
    }

    /** The bits as an unsigned number. */
    public BigInteger toBigInteger() {
        byte[] magnitude = new byte[(length() + 7) / 8];
        for (int bit = 0; bit < length(); bit++) {
            if (digits.charAt(length() - 1 - bit) == '1') {
                magnitude[magnitude.length - 1 - bit / 8] |= (byte) (1 << bit % 8);
            }
        }
        return new BigInteger(1, magnitude);
    }

    @Override
    public String toString() {
        return digits;
    }
}
