apiVersion: v1
kind: ConfigMap
metadata:
  name: large
  annotations: #! error meta/annotations-size
    text: &t |
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
      Aliases repeat this text until the annotations pass their limit of 256 KiB. xxxxxxxxxxxxxxxxxxxxxxxx
    <<: {
      a0: *t, a1: *t, a2: *t, a3: *t, a4: *t, a5: *t, a6: *t, a7: *t, a8: *t, a9: *t, aa: *t,
      b0: *t, b1: *t, b2: *t, b3: *t, b4: *t, b5: *t, b6: *t, b7: *t, b8: *t, b9: *t, ba: *t,
      c0: *t, c1: *t, c2: *t, c3: *t, c4: *t, c5: *t, c6: *t, c7: *t, c8: *t, c9: *t, ca: *t,
      d0: *t, d1: *t, d2: *t, d3: *t, d4: *t, d5: *t, d6: *t, d7: *t, d8: *t, d9: *t, da: *t,
      e0: *t, e1: *t, e2: *t, e3: *t, e4: *t, e5: *t, e6: *t, e7: *t, e8: *t, e9: *t, ea: *t,
      f0: *t, f1: *t, f2: *t, f3: *t, f4: *t, f5: *t, f6: *t, f7: *t, f8: *t, f9: *t, fa: *t,
      g0: *t, g1: *t, g2: *t, g3: *t, g4: *t, g5: *t, g6: *t, g7: *t, g8: *t, g9: *t, ga: *t,
      h0: *t, h1: *t, h2: *t, h3: *t, h4: *t, h5: *t, h6: *t, h7: *t, h8: *t, h9: *t, ha: *t,
      i0: *t, i1: *t, i2: *t, i3: *t, i4: *t, i5: *t, i6: *t, i7: *t, i8: *t, i9: *t, ia: *t,
      j0: *t, j1: *t, j2: *t, j3: *t, j4: *t, j5: *t, j6: *t, j7: *t, j8: *t, j9: *t, ja: *t,
      k0: *t, k1: *t, k2: *t, k3: *t, k4: *t, k5: *t, k6: *t, k7: *t, k8: *t, k9: *t, ka: *t,
      m0: *t, m1: *t, m2: *t, m3: *t, m4: *t, m5: *t, m6: *t, m7: *t, m8: *t, m9: *t, ma: *t,
    }
